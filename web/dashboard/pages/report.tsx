import { type Response, Router } from 'express';
import type { Report } from '../../../contract/report/index.js';
import type { RunRecord } from '../../../contract/run.js';
import type { Site } from '../../../contract/site/index.js';
import type { Frame } from '../../../report/context.js';
import { latestRun, listRuns, readReport } from '../../../store/runs/index.js';
import { hasPart } from '../../../store/runs/parts.js';
import { kept, runNamed, siteNamed } from '../../api/context.js';
import { runApiPath } from '../../api/index.js';
import { callerOf } from '../../login/access.js';
import type { Context } from '../context.js';
import { frame, sendHtml, sendPage, sitePath } from '../layout.js';
import { NoReportYet, when } from '../parts.js';
import { exploreHref } from './explore-link.js';
import { sendDemoProgress, sendSetup } from './setup.js';

/** The charts' code loads with the first report, which a process that only collects never draws. */
async function render(report: Report, around?: Frame): Promise<string> {
  const { renderReport } = await import('../../../report/index.js');
  return renderReport(report, { frame: around });
}

export function reportRoutes(context: Context): Router {
  const { database } = context;

  async function sendReport(response: Response, site: Site, run: RunRecord): Promise<void> {
    const [report, canExplore, latest, runs] = await Promise.all([
      readReport(database, run.id),
      hasPart(database, run.id, 'paths'),
      latestRun(database, site.name),
      listRuns(database, site.name, 2),
    ]);
    const ended = runs.find(({ finishedAt }) => finishedAt);
    const notice =
      run.id !== latest?.id ? (
        <p class="notice warn">
          This is the report of {when(run.startedAt, site)}. <a href={sitePath(site)}>See the latest</a>.
        </p>
      ) : (
        ended?.outcome === 'failed' && (
          <p class="notice bad">
            The run of {when(ended.startedAt, site)} failed, so this is the last good report.{' '}
            <a href={sitePath(site, '/runs')}>See why</a>.
          </p>
        )
      );
    const banner = notice && <aside class="page tc-banner">{notice}</aside>;
    const html = await render(kept(report), {
      ...frame(response.req, { site, tab: '' }, banner),
      explore: canExplore ? (visits) => exploreHref(site, run.id, visits) : undefined,
      csv: (table, where) =>
        runApiPath(site, run.id, `/tables/${table}.csv?${new URLSearchParams(where)}`.replace(/\?$/, '')),
      file: sitePath(site, `/runs/${run.id}/report.html`),
    });
    sendHtml(response, html);
  }

  return Router()
    .get('/sites/:site', async ({ params }, response) => {
      const site = await siteNamed(database, params.site);
      const run = await latestRun(database, site.name);
      // A night without visits leaves a report too, but what the owner needs then is the script tag.
      const isEmpty =
        run?.outcome === 'too-little-data' && (await readReport(database, run.id))?.data.sessions === 0;
      if (run && !isEmpty) return sendReport(response, site, run);
      if (callerOf(response.req).role !== 'owner')
        return sendPage(response, { title: 'Report', site, tab: '' }, <NoReportYet site={site} />);
      await (!run && site.simulated ? sendDemoProgress : sendSetup)(context, response, site);
    })
    .get('/sites/:site/runs/:run', async ({ params }, response) => {
      const site = await siteNamed(database, params.site);
      await sendReport(response, site, await runNamed(database, site, params.run));
    })
    .get('/sites/:site/runs/:run/report.html', async ({ params }, response) => {
      const site = await siteNamed(database, params.site);
      const report = kept(await readReport(database, (await runNamed(database, site, params.run)).id));
      response.attachment(`${site.name}-report.html`).send(await render(report));
    });
}
