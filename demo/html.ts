import { SAMPLE_PAGES } from './sample-pages.js';
import { INLINE_LINK } from './sample.js';
import type { SimulatedPage, SimulatedSite } from './site.js';

const BODIES = new Map(SAMPLE_PAGES.map(([, , body]) => [body.replace(INLINE_LINK, '$1'), body]));

const STYLE = `
:root { color-scheme: light dark; --green: light-dark(#24603b, #8fd3a6); --rule: light-dark(#dfe5da, #2f3a32) }
body { font: 1.125rem/1.65 Georgia, serif; max-width: 50rem; margin: 0 auto; padding: 0 1.25rem;
  background: light-dark(#fbfaf4, #161b17) }
a { color: var(--green) }
h1 { font-weight: normal; font-size: 2.25rem; line-height: 1.2; margin-top: 2.5rem }
nav, footer { font: 0.95rem/1.5 system-ui, sans-serif; display: flex; flex-wrap: wrap; gap: 0.5rem 1.25rem; padding: 1.25rem 0 }
nav { border-bottom: 1px solid var(--rule) }
nav a { text-decoration: none; font-weight: 600 }
footer { border-top: 1px solid var(--rule); margin-top: 3rem }
footer p { width: 100%; margin: 0 }`;

export const NOT_FOUND: SimulatedPage = {
  url: '',
  title: 'Page not found',
  text: 'There is no page at this address.',
  links: [],
};

/** Gives each page of a simulated site as HTML. Its text is our own, and holds no markup. */
export function pageRenderer(site: SimulatedSite, head = ''): (page: SimulatedPage) => string {
  const titles = new Map(site.pages.map(({ url, title }) => [url, title]));
  const eventOn = (url: string): string =>
    site.events?.[url] ? ` data-trailcast-event="${site.events[url]}"` : '';
  const anchor = (url: string): string =>
    `<a href="${url}"${eventOn(url)}>${url === '/' ? 'Home' : titles.get(url)}</a>`;
  const menu = site.menu.map(anchor).join('');
  const footer = site.footer.map(anchor).join('');
  return ({ title, text, links }) => {
    const prose = (BODIES.get(text) ?? text).replace(INLINE_LINK, (_, words: string, url: string) =>
      links.includes(url) ? `<a href="${url}">${words}</a>` : words,
    );
    const more = links.filter((url) => !`${menu}${prose}${footer}`.includes(`href="${url}"`));
    return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
${head}
</head>
<body>
<nav>${menu}</nav>
<main>
<h1>${title}</h1>
<p>${prose}</p>
<ul>${more.map((url) => `<li>${anchor(url)}</li>`).join('')}</ul>
</main>
<footer>${footer}<p>An imaginary site, for trying Trailcast.</p></footer>
</body>
</html>
`;
  };
}
