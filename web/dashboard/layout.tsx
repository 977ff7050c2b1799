import type { Request, Response } from 'express';
import { createHash } from 'node:crypto';
import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { renderToString } from 'preact-render-to-string';
import type { Site } from '../../contract/site/index.js';
import { ICON, LOGO_PATH } from '../../report/logo.js';
import { THEME_CSS } from '../../report/styles/index.js';
import { randomKey } from '../../store/logins/index.js';
import { type Caller, callerOf, mayUse } from '../login/access.js';
import { formToken } from '../login/guard.js';
import { SCRIPT } from './script.js';
import { HEADER_CSS, PAGE_CSS } from './styles/index.js';

const TABS = {
  '': 'Report',
  '/traffic': 'Traffic',
  '/explore': 'Explore',
  '/what-if': 'What if',
  '/runs': 'Runs',
  '/data': 'Data',
  '/share': 'Share',
  '/settings': 'Settings',
};

export type Tab = keyof typeof TABS;

export interface Place {
  title: string;
  site?: Site;
  tab?: Tab;
  /** For a page that a stranger can see. */
  anonymous?: boolean;
  /** For a page that waits for something: it loads again once this would differ. */
  state?: string;
}

const Viewer = createContext<{ caller: Caller; token: string }>({ caller: { role: 'stranger' }, token: '' });

const viewerOf = (request: Request) => ({ caller: callerOf(request), token: formToken(request) });

/** Keeps from a guest what leads to a page or a form that the gate would refuse. */
export function OwnerOnly({ children }: { children: ComponentChildren }) {
  return useContext(Viewer).caller.role === 'owner' ? <>{children}</> : null;
}

/** Shows that a form is the dashboard's own, and tells this drawing of it from any other. */
export function FormStamp() {
  return (
    <>
      <input type="hidden" name="token" value={useContext(Viewer).token} />
      <input type="hidden" name="once" value={randomKey()} />
    </>
  );
}

export const sitePath = (site: Pick<Site, 'name'>, rest = ''): string => `/sites/${site.name}${rest}`;

function Header({ site, tab, anonymous }: Omit<Place, 'title'>) {
  const { caller } = useContext(Viewer);
  const tabs = (Object.keys(TABS) as Tab[]).filter((path) =>
    mayUse(caller, `GET /sites/:site${path}`, site?.name),
  );
  return (
    <header class="tc-header">
      <div class="page tc-top">
        <a class="brand" href={caller.site ? sitePath({ name: caller.site }) : '/'}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={LOGO_PATH} />
          </svg>
          Trailcast
        </a>
        {site && (
          <span class="tc-site">
            {site.name} {site.simulated && <span class="badge warn">simulated</span>}
          </span>
        )}
        {!anonymous && caller.role !== 'owner' && (
          <nav aria-label="Account">
            <span class="badge">Read-only</span>
            <a href="/login">Log in</a>
          </nav>
        )}
        {!anonymous && caller.role === 'owner' && (
          <nav aria-label="Account">
            <a href="/">Sites</a>
            <a href="/tokens">API</a>
            <form method="post" action="/logout">
              <FormStamp />
              <button>Log out</button>
            </form>
          </nav>
        )}
      </div>
      {site && (
        <nav class="page tc-tabs" aria-label="Site">
          {tabs.map((path) => (
            <a href={sitePath(site, path)} aria-current={path === tab ? 'page' : undefined}>
              {TABS[path]}
            </a>
          ))}
        </nav>
      )}
    </header>
  );
}

/** The dashboard's bar, and anything that should follow it, for a page that another module draws. */
export function frame(request: Request, place: Omit<Place, 'title'>, below?: ComponentChildren) {
  const header = renderToString(
    <Viewer.Provider value={viewerOf(request)}>
      <Header {...place} />
      {below}
    </Viewer.Provider>,
  );
  return { css: HEADER_CSS, header };
}

export function sendPage(response: Response, place: Place, content: ComponentChildren): void {
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width,initial-scale=1" />
        <title>{[place.title, place.site?.name, 'Trailcast'].filter(Boolean).join(' · ')}</title>
        <link rel="icon" href={ICON} />
        <style dangerouslySetInnerHTML={{ __html: THEME_CSS + HEADER_CSS + PAGE_CSS }} />
      </head>
      <body>
        <Viewer.Provider value={viewerOf(response.req)}>
          <Header {...place} />
          <main class="page stack tc-main" data-state={place.state}>
            {content}
          </main>
        </Viewer.Provider>
        <script type="module" dangerouslySetInnerHTML={{ __html: SCRIPT }} />
      </body>
    </html>,
  );
  if (place.state) response.set('Trailcast-State', place.state);
  sendHtml(response, `<!doctype html>${html}`);
}

const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
const POLICY = `default-src 'none'; script-src ${hashOf(SCRIPT)}; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`;

/** The policy allows the page's first style sheet and the dashboard's one script, each by its hash. */
export function sendHtml(response: Response, html: string): void {
  const [, css = ''] = /<style>(.*?)<\/style>/s.exec(html) ?? [];
  response.set('Content-Security-Policy', `${POLICY}; style-src ${hashOf(css)}`).send(html);
}
