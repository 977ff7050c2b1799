import { Router } from 'express';
import { pipeline } from 'node:stream/promises';
import type { Strays } from '../../../contract/intake.js';
import { LIMITS } from '../../../contract/limits.js';
import type { RunRecord } from '../../../contract/run.js';
import type { Intake } from '../../../contract/session.js';
import type { Site } from '../../../contract/site/index.js';
import { capitalised } from '../../../report/format.js';
import { type TableName, TABLES } from '../../../report/tables/index.js';
import { latestRun } from '../../../store/runs/index.js';
import { counted, spelled } from '../../../support/spelling.js';
import { lastDays, readArrivals } from '../../api/arrivals.js';
import { siteNamed } from '../../api/context.js';
import { downloadName, runApiPath } from '../../api/index.js';
import { field } from '../../http.js';
import { collectorUrl, type Context } from '../context.js';
import { OwnerOnly, sendPage, sitePath } from '../layout.js';
import { ago, Heading, Stats, when } from '../parts.js';
import { ScriptTag } from './setup.js';
import { StrayNotices } from './strays.js';

const SPANS = [1, 7, 30, 365];

/** For the reasons that an owner may want to act on. The others speak for themselves. */
const ADVICE: Record<string, string> = {
  robot: 'The sender calls itself a crawler or a monitor.',
  'headless-browser': 'An automated browser, such as a test or a speed check.',
  'no-user-agent': 'The sender named no browser.',
  'other-origin': "The tag ran on an address that is not the site's. If it is, add it in the settings.",
  'other-site': "The page is on an address that is not the site's. If it is, add it in the settings.",
  'excluded-path': 'The page is among those that the settings leave out.',
  'bad-url': 'The address could not be read, or is too long.',
  'rate-limit': 'One address sent too much. Behind a proxy, set --trust-proxy.',
  'too-many-pages':
    'One network sent too many pages that were never seen before. Behind a proxy, set --trust-proxy.',
  'too-many-names':
    'One network sent too many event names that were never seen before. Put what varies in the id.',
  'unnamed-event': 'An event had no name. Give one, as in { event: "signup" }.',
  'repeated-id': 'The visit already had an event of this name and id.',
  'collector-busy': 'The database was slow or away. Browsers send these again.',
  'session-too-long': `A visit holds at most ${spelled(LIMITS.viewsPerSession)} views and ${spelled(LIMITS.eventsPerSession)} events.`,
};

const titled = (name: string): string => capitalised(name.replaceAll('-', ' '));

function LeftOut({ site, intake }: { site: Site; intake: Intake & Strays }) {
  const reasons = Object.entries(intake.dropped);
  return (
    <section class="card">
      <h2>What was left out</h2>
      <StrayNotices site={site} strays={intake} />
      {intake.warnings.map((warning) => (
        <p class="notice warn">{warning}</p>
      ))}
      {intake.droppedParameters.map(({ name, views }) => (
        <p class="notice warn">
          {counted(views, 'view')} differed only in the parameter “<bdi>{name}</bdi>”. If it tells pages
          apart, add it in the <a href={sitePath(site, '/settings#pages')}>settings</a>.
        </p>
      ))}
      {reasons.length === 0 ? (
        intake.otherNames.length === 0 && <p class="muted">Nothing was left out.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>Reason</th>
              <th class="number">Views, events or lines</th>
            </tr>
          </thead>
          <tbody>
            {reasons.map(([reason, count]) => (
              <tr>
                <th scope="row">
                  {titled(reason)}
                  <span class="tc-under">{ADVICE[reason]}</span>
                </th>
                <td class="number">{spelled(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function RecordedViews({ site, days }: { site: Site; days: number }) {
  const path = sitePath(site, '/views.csv');
  return (
    <section class="card">
      <h2>Recorded views</h2>
      <p class="muted">
        Every stored page view and event, one to a row, as CSV that can be imported again:{' '}
        <a href={`${path}?days=${days}`}>the last {counted(days, 'day')}</a>, or{' '}
        <a href={path}>all of them</a>.
      </p>
    </section>
  );
}

function Downloads({ site, run }: { site: Site; run: RunRecord }) {
  return (
    <section class="card">
      <h2>The report as files</h2>
      <p class="muted">
        The latest report as <a href={sitePath(site, `/runs/${run.id}/report.html`)}>one HTML file</a> or as{' '}
        <a href={runApiPath(site, run.id, '/report')} download={`${site.name}-report.json`}>
          JSON
        </a>
        , and each of its tables as CSV:
      </p>
      <ul class="tc-links">
        {(Object.keys(TABLES) as TableName[]).map((name) => (
          <li>
            <a href={runApiPath(site, run.id, `/tables/${name}.csv`)}>{titled(downloadName(name))}</a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function dataRoutes(context: Context): Router {
  const { database } = context;
  const router = Router();

  router.get('/sites/:site/views.csv', async ({ method, params, query }, response) => {
    const { name } = await siteNamed(database, params.site);
    const range = field(query, 'days') ? lastDays(query).range : {};
    response.attachment(`${name}-recorded-views.csv`);
    if (method === 'HEAD') return void response.end();
    // A failure breaks the connection, so that the browser takes no part of the file for the whole.
    await pipeline(context.viewsAsCsv(name, range), response).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ERR_STREAM_PREMATURE_CLOSE')
        context.logger.error({ err: error }, 'a download failed');
    });
  });

  return router.get('/sites/:site/data', async (request, response) => {
    const site = await siteNamed(database, request.params.site);
    const [{ days, sessions, lastViewAt, ...intake }, run] = await Promise.all([
      readArrivals(database, site, request.query),
      latestRun(database, site.name),
    ]);
    const leftOut = Object.values(intake.dropped).reduce((sum, count) => sum + count, 0);
    sendPage(
      response,
      { title: 'Data', site, tab: '/data' },
      <>
        <Heading title="Data" lead="What has arrived, and what did not count.">
          <nav class="tc-switch" aria-label="Period">
            {SPANS.map((span) => (
              <a href={`?days=${span}`} aria-current={span === days || undefined}>
                {span === 365 ? 'Year' : counted(span, 'day')}
              </a>
            ))}
          </nav>
        </Heading>
        <div class="card">
          <Stats
            items={[
              ['Visits', spelled(sessions), `in the last ${counted(days, 'day')}`],
              ['Left out', spelled(leftOut), 'views, events or log lines'],
              lastViewAt
                ? ['Last view', ago(lastViewAt.getTime()), when(lastViewAt, site)]
                : ['Last view', 'None yet'],
            ]}
          />
        </div>
        <OwnerOnly>
          <LeftOut site={site} intake={intake} />
          <section class="card">
            <h2>Script tag</h2>
            <ScriptTag site={site} collector={collectorUrl(context, request)} />
          </section>
          <RecordedViews site={site} days={days} />
        </OwnerOnly>
        {run && <Downloads site={site} run={run} />}
      </>,
    );
  });
}
