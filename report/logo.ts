/** The path of the logo, a trail of three steps, to be stroked in a 24 by 24 box. */
export const LOGO_PATH = 'M3 19c7 0 4-7 9-7s2-7 9-7M3 19h.01M12 12h.01M21 5h.01';

export const ICON = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="${LOGO_PATH}" fill="none" stroke="#14a08f" stroke-width="3" stroke-linecap="round"/></svg>`,
)}`;
