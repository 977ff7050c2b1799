import { Router } from 'express';
import { type Delivery, recipientsOf } from '../../../contract/delivery.js';
import type { RunRecord } from '../../../contract/run.js';
import type { Site } from '../../../contract/site/index.js';
import type { Database } from '../../../store/database.js';
import { listDeliveries } from '../../../store/deliveries/index.js';
import { isRunQueued, listRuns } from '../../../store/runs/index.js';
import { requestRun } from '../../../store/runs/queue.js';
import { counted } from '../../../support/spelling.js';
import { siteNamed } from '../../api/context.js';
import { field } from '../../http.js';
import type { Context } from '../context.js';
import { Form } from '../forms.js';
import { OwnerOnly, sendPage, sitePath } from '../layout.js';
import { duration, Heading, NoMailServer, RunBadge, when } from '../parts.js';

export async function readProgress(database: Database, site: Site) {
  // In this order, a run that starts in between is seen twice rather than not at all.
  const queued = await isRunQueued(database, site.name);
  const runs = await listRuns(database, site.name);
  const running = runs.find(({ outcome }) => outcome === 'running');
  const stage = running?.progress ? `: ${running.progress.stage.toLowerCase()}` : '';
  const busy = running ? `Running${stage}` : queued ? 'Waiting for a worker' : undefined;
  return { runs, busy, state: encodeURIComponent(`${busy} ${runs.at(0)?.id}`) };
}

export function RunNow({ site, busy, then }: { site: Site; busy?: string; then?: 'report' }) {
  return busy ? (
    <p class="notice tc-waiting" role="status">
      {busy}
    </p>
  ) : (
    <Form action={sitePath(site, '/runs')}>
      <button class="tc-button" name="then" value={then}>
        Run now
      </button>
    </Form>
  );
}

function explanationOf({ outcome, error, sessionsNeeded, crawlError }: RunRecord): string {
  const more = sessionsNeeded ? `about ${counted(sessionsNeeded, 'more visit')}` : 'more visits';
  const shortage = outcome === 'too-little-data' && `A forecast needs ${more} of two or more pages.`;
  return [error, shortage, crawlError].filter(Boolean).join(' ');
}

function RunRow({ site, run }: { site: Site; run: RunRecord }) {
  const { startedAt, finishedAt, outcome } = run;
  const hasReport = outcome === 'published' || outcome === 'too-little-data';
  const explanation = explanationOf(run);
  return (
    <>
      <tr class={explanation ? 'tc-continued' : undefined}>
        <th scope="row">
          {hasReport ? (
            <a href={sitePath(site, `/runs/${run.id}`)}>{when(startedAt, site)}</a>
          ) : (
            when(startedAt, site)
          )}
        </th>
        <td class="tc-wide">{run.trigger === 'schedule' ? 'Schedule' : 'Request'}</td>
        <td>
          <RunBadge run={run} />
        </td>
        <td class="number">{finishedAt && duration(finishedAt.getTime() - startedAt.getTime())}</td>
      </tr>
      {explanation && (
        <tr>
          <td colSpan={4}>
            <span class="tc-under">{explanation}</span>
          </td>
        </tr>
      )}
    </>
  );
}

const STATES: Record<Delivery['state'], [tone: string, label: string]> = {
  waiting: ['', 'Waiting'],
  sending: ['', 'Sending'],
  sent: ['good', 'Sent'],
  failed: ['bad', 'Failed'],
  unconfirmed: ['warn', 'Unconfirmed'],
};

function DeliveryRow({ site, delivery, context }: { site: Site; delivery: Delivery; context: Context }) {
  const { canMail, runsJobs } = context;
  const { notice, channel, to, state, error, createdAt } = delivery;
  const [tone, label] = STATES[state];
  const isUntried = state === 'waiting' && delivery.attempts === 0;
  return (
    <tr>
      <th scope="row">
        {notice.subject}
        <span class="tc-under">
          To {channel === 'mail' ? to : `the webhook at ${new URL(to).host}`}
          {error && ` · ${error}`}
        </span>
        {isUntried && channel === 'mail' && !canMail ? (
          <span class="tc-under tc-problem">
            <NoMailServer />
          </span>
        ) : (
          isUntried &&
          !runsJobs && (
            <span class="tc-under">
              This server was started with <code>--no-jobs</code>, so a worker must send it.
            </span>
          )
        )}
      </th>
      <td class="tc-wide tc-nowrap">{when(createdAt, site)}</td>
      <td class="number">
        <span class={`badge ${tone}`}>{label}</span>
      </td>
    </tr>
  );
}

export function runRoutes(context: Context): Router {
  const { database } = context;
  return Router()
    .get('/sites/:site/runs', async ({ params }, response) => {
      const site = await siteNamed(database, params.site);
      const [{ runs, busy, state }, deliveries] = await Promise.all([
        readProgress(database, site),
        listDeliveries(database, site.name),
      ]);
      sendPage(
        response,
        {
          title: 'Runs',
          site,
          tab: '/runs',
          state: [state, ...deliveries.map((one) => one.state + one.attempts)].join(),
        },
        <>
          <Heading
            title="Runs"
            lead={`Each night at ${site.nightlyAt} (${site.timeZone}), Trailcast checks the last forecast, crawls the site and trains the next.`}
          >
            <OwnerOnly>
              <RunNow site={site} busy={busy} />
            </OwnerOnly>
          </Heading>
          <section class="card">
            <h2>History</h2>
            {runs.length === 0 ? (
              <p class="muted">There has been no run yet.</p>
            ) : (
              <table>
                <thead>
                  <tr>
                    <th>Started</th>
                    <th class="tc-wide">By</th>
                    <th>Outcome</th>
                    <th class="number">Took</th>
                  </tr>
                </thead>
                <tbody>
                  {runs.map((run) => (
                    <RunRow site={site} run={run} />
                  ))}
                </tbody>
              </table>
            )}
          </section>
          <OwnerOnly>
            <section class="card" id="deliveries">
              <h2>Mail and webhooks</h2>
              {deliveries.length === 0 ? (
                <p class="muted">
                  Nothing has been sent.{' '}
                  {recipientsOf(site.delivery).length === 0 && (
                    <>
                      <a href={sitePath(site, '/settings#delivery')}>Choose who gets the summary</a>.
                    </>
                  )}
                </p>
              ) : (
                <table>
                  <thead>
                    <tr>
                      <th>Message</th>
                      <th class="tc-wide">Queued</th>
                      <th class="number">State</th>
                    </tr>
                  </thead>
                  <tbody>
                    {deliveries.map((delivery) => (
                      <DeliveryRow site={site} delivery={delivery} context={context} />
                    ))}
                  </tbody>
                </table>
              )}
            </section>
          </OwnerOnly>
        </>,
      );
    })
    .post('/sites/:site/runs', async ({ params, body }, response) => {
      const site = await siteNamed(database, params.site);
      await requestRun(database, site.name);
      response.redirect(303, sitePath(site, field(body, 'then') === 'report' ? '' : '/runs'));
    });
}
