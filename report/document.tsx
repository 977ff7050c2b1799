import type { VNode } from 'preact';
import { render } from 'preact-render-to-string';
import type { Report } from '../contract/report/index.js';
import { upgradeReport } from '../contract/report/upgrade.js';
import { type Frame, ReportContext, reportViewOf, useReport } from './context.js';
import { date, dateRange } from './format.js';
import { ICON, LOGO_PATH } from './logo.js';
import { Download, SampleBadge } from './parts.js';
import { AccuracyCards } from './sections/accuracy.js';
import { EntriesAndSources } from './sections/arrivals.js';
import { Data } from './sections/data.js';
import { Expect } from './sections/expect.js';
import { Goals } from './sections/goals.js';
import { Groups } from './sections/groups.js';
import { SuggestedLinks } from './sections/links.js';
import { Lost } from './sections/lost.js';
import { Papers } from './sections/papers.js';
import { Summary } from './sections/summary.js';
import { REPORT_CSS, THEME_CSS } from './styles/index.js';
import { SIMULATED } from './summary.js';
import type { TableName } from './tables/index.js';

export interface RenderOptions {
  frame?: Frame;
}

/** Whatever a title or an address holds, the file can run no script and make no request. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

const PARTS: { id: string; title: string; about?: string; table?: TableName; body: VNode }[] = [
  {
    id: 'goals',
    title: 'Who converts',
    about:
      'A conversion is a visit that reaches a goal. Rates come with 95% intervals, and the surest high rate is first.',

    body: <Goals />,
  },
  { id: 'expect', title: 'What to expect', body: <Expect /> },
  {
    id: 'arrivals',
    title: 'Who stays',
    about:
      'The share of visits that go on to a second page. An entry or a source keeps or loses visitors where that differs widely from the rest, beyond chance.',
    body: <EntriesAndSources />,
  },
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
    body: <SuggestedLinks />,
  },
  {
    id: 'trust',
    title: 'How far to trust it',
    about:
      'Every forecast is checked on visits that it has not seen, beside plain counting: expecting whatever was commonest before.',
    body: (
      <>
        <AccuracyCards />
        <Data />
        <Papers />
      </>
    ),
  },
];

function Masthead(): VNode {
  const { report, frame } = useReport();
  const { site, data, createdAt } = report;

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
            <span class="together">Visits of {dateRange(data.from, data.to, site.timeZone)}.</span>
          )}{' '}
          {frame?.file && (
            <a class="download together" href={frame.file} download>
              Save as one file
            </a>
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
  const { report, frame } = useReport();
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
              <h2 id={`${id}-title`}>
                {title}
                <SampleBadge source={table && { name: table, where: {} }} />
              </h2>
              <Download source={table && { name: table, where: {} }} />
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
export function renderReport(stored: Report, { frame }: RenderOptions = {}): string {
  const report = upgradeReport(stored);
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
    <ReportContext.Provider value={reportViewOf(report, frame)}>
      <Body />
    </ReportContext.Provider>,
  );
  return `<!doctype html><html lang="en">${head}<body>${frame?.header ?? ''}${body}</body></html>\n`;
}
