import type { VNode } from 'preact';
import { render } from 'preact-render-to-string';
import type { Report } from '../contract/report/index.js';
import { type Frame, ReadingContext, readingOf, type TableName, useReading } from './context.js';
import { date, period } from './format.js';
import { Download } from './parts.js';
import { Accuracy } from './sections/accuracy.js';
import { Data } from './sections/data.js';
import { Expect } from './sections/expect.js';
import { Groups } from './sections/groups.js';
import { Links } from './sections/links.js';
import { Lost } from './sections/lost.js';
import { Papers } from './sections/papers.js';
import { Summary } from './sections/summary.js';
import { REPORT_CSS } from './style.js';
import { SIMULATED } from './summary.js';
import { LOGO_PATH, THEME_CSS } from './theme.js';

export interface RenderOptions {
  frame?: Frame;
}

/** Whatever a title or an address holds, the file can run no script and make no request. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const ICON = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="${LOGO_PATH}" fill="none" stroke="#14a08f" stroke-width="3" stroke-linecap="round"/></svg>`,
)}`;

const PARTS: { id: string; title: string; about?: string; table?: TableName; body: VNode }[] = [
  { id: 'expect', title: 'What to expect', body: <Expect /> },
  {
    id: 'groups',
    title: 'Who comes for what',
    about:
      'Visits of two or more pages, grouped by where they go. Interests are inferred from the words on the pages they choose.',
    table: 'groups',
    body: <Groups />,
  },
  { id: 'lost', title: 'Where people get lost', about: 'Ranked by the visits affected.', body: <Lost /> },
  {
    id: 'links',
    title: 'Suggested links',
    about: 'The effects are estimates, from simulating your visitors on the site with the link added.',
    table: 'suggestions',
    body: <Links />,
  },
  {
    id: 'trust',
    title: 'How far to trust it',
    about:
      'Every forecast is checked on visits that it has not seen, beside plain counting: expecting whatever was commonest before.',
    body: (
      <>
        <Accuracy />
        <Data />
        <Papers />
      </>
    ),
  },
];

function Masthead(): VNode {
  const { site, data, createdAt } = useReading().report;

  return (
    <div class="masthead">
      <div>
        <h1>
          <bdi>{site.name}</bdi>{' '}
          {site.simulated && (
            <span class="badge warn" title={SIMULATED}>
              Simulated visits
            </span>
          )}
        </h1>
        <p class="muted small">
          Report of {date(createdAt, 'medium', site.timeZone)}.{' '}
          {data.from && data.to && (
            <span class="together">Visits of {period(data.from, data.to, site.timeZone)}.</span>
          )}
        </p>
      </div>
      <nav aria-label="Parts of the report">
        {PARTS.map(({ id, title }) => (
          <a href={`#${id}`}>{title}</a>
        ))}
      </nav>
    </div>
  );
}

function Body(): VNode {
  const { report, frame } = useReading();
  return (
    <>
      {!frame && (
        <header class="topbar">
          <div class="page">
            <span class="brand">
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={LOGO_PATH} />
              </svg>
              Trailcast
            </span>
          </div>
        </header>
      )}
      <main class="page report">
        <Masthead />
        <section id="summary" class="stack" aria-labelledby="summary-title">
          <h2 id="summary-title" class="unseen">
            Summary
          </h2>
          <Summary />
        </section>
        {PARTS.map(({ id, title, about, table, body }) => (
          <section id={id} class="stack part" aria-labelledby={`${id}-title`}>
            <div class="heading">
              <h2 id={`${id}-title`}>{title}</h2>
              <Download table={table} />
              {about && <p class="muted">{about}</p>}
            </div>
            {body}
          </section>
        ))}
      </main>
      <footer class="page colophon muted small">
        {report.site.simulated && `${SIMULATED} `}
        Made by Trailcast with the {report.method} method and seed {report.seed}. Days are in the time zone{' '}
        {report.site.timeZone}.
      </footer>
    </>
  );
}

/** The whole report as one HTML file that needs no script and nothing from outside. */
export function renderReport(report: Report, { frame }: RenderOptions = {}): string {
  const head = render(
    <head>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width,initial-scale=1" />
      <meta name="referrer" content="same-origin" />
      {!frame && <meta http-equiv="Content-Security-Policy" content={POLICY} />}
      <title>{`${report.site.name}: Trailcast report`}</title>
      <link rel="icon" href={ICON} />
      <style dangerouslySetInnerHTML={{ __html: THEME_CSS + REPORT_CSS + (frame?.css ?? '') }} />
    </head>,
  );
  const body = render(
    <ReadingContext.Provider value={readingOf(report, frame)}>
      <Body />
    </ReadingContext.Provider>,
  );
  return `<!doctype html><html lang="en">${head}<body>${frame?.header ?? ''}${body}</body></html>\n`;
}
