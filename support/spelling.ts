/** A figure for people to read: 1,234. */
export const spelled = (value: number): string => Math.round(value).toLocaleString('en');

/** A figure with its noun: 1 page, 1,234 pages. */
export const counted = (value: number, noun: string): string =>
  `${spelled(value)} ${noun}${Math.round(value) === 1 ? '' : 's'}`;
