import type { Response } from 'express';
import { scriptTag, type Site } from '../../../contract/site/index.js';
import { readIntake, readStrays } from '../../../store/intake/index.js';
import { latestViewTime } from '../../../store/sessions/index.js';
import { counted } from '../../../support/spelling.js';
import { isLocal } from '../../http.js';
import { collectorUrl, type Context } from '../context.js';
import { Form, Problem } from '../forms.js';
import { sendPage, sitePath } from '../layout.js';
import { ago, EmptyPage, Heading, Snippet } from '../parts.js';
import { readProgress, RunNow } from './runs.js';
import { StrayNotices } from './strays.js';

export function ScriptTag({ site, collector }: { site: Site; collector: string }) {
  const [home] = site.origins;
  return (
    <>
      <p class="muted">
        Put this in the <code>&lt;head&gt;</code> of every page of {new URL(home).host}.
      </p>
      <Snippet>{scriptTag(collector, site.name)}</Snippet>
      {!isLocal(home) &&
        (isLocal(collector) || (home.startsWith('https') && !collector.startsWith('https'))) && (
          <p class="notice warn">
            Your visitors may not be able to load a script from {collector}. Give Trailcast a public https
            address, and name it with <code>--public-url</code>.
          </p>
        )}
    </>
  );
}

export async function sendDemoProgress({ database }: Context, response: Response, site: Site): Promise<void> {
  const { runs, busy, state } = await readProgress(database, site);
  sendPage(
    response,
    { title: 'Demo', site, tab: '', state },
    <EmptyPage title="Making the demo">
      <p>
        Weeks of visitors are being simulated and analyzed. The first report opens here, and later nights
        follow.
      </p>
      {!busy && runs.length > 0 ? (
        <Form action="/demo" class="stack">
          <Problem>{runs[0].error}</Problem>
          <button class="tc-button">Start again</button>
        </Form>
      ) : (
        <div class="notice tc-waiting" role="status">
          {busy ?? 'Simulating visitors'}
        </div>
      )}
    </EmptyPage>,
  );
}

/** What a site shows until it has a report with visits in it. */
export async function sendSetup(context: Context, response: Response, site: Site): Promise<void> {
  const { database } = context;
  const [lastView, { dropped }, strays, progress] = await Promise.all([
    latestViewTime(database, site.name),
    readIntake(database, site.name),
    readStrays(database, site),
    readProgress(database, site),
  ]);
  const arrived = lastView !== undefined;
  const leftOut = arrived ? 0 : Object.values(dropped).reduce((sum, events) => sum + events, 0);
  const [lastRun] = progress.runs;
  sendPage(
    response,
    {
      title: 'Set up',
      site,
      tab: '',
      state: `${arrived} ${leftOut > 0} ${strays.otherNames.length + strays.otherOrigins.length} ${progress.state}`,
    },
    <div class="stack tc-narrow">
      <Heading title={`Set up ${site.name}`} />
      <ol class="stack tc-steps">
        <li class={arrived ? 'card tc-done' : 'card'}>
          <h2>Add the script tag</h2>
          <ScriptTag site={site} collector={collectorUrl(context, response.req)} />
        </li>
        <li class={arrived ? 'card tc-done' : 'card'}>
          <h2>Open a page of your site</h2>
          <p class={arrived ? 'notice good' : 'notice tc-waiting'} role="status">
            {arrived
              ? `Visits are arriving. The last view was ${ago(lastView)}.`
              : 'Waiting for the first visit'}
          </p>
          {!arrived && <StrayNotices site={site} strays={strays} />}
          {leftOut > 0 && (
            <p class="notice warn">
              {counted(leftOut, 'event')} came but did not count.{' '}
              <a href={sitePath(site, '/data')}>See why</a>.
            </p>
          )}
          {!arrived && (
            <p class="muted small">
              Nothing? The browser's console says why. It says more if the tag's address ends in{' '}
              <code>&amp;debug</code>.
            </p>
          )}
        </li>
        <li class="card">
          <h2>Read the first report</h2>
          <p class="muted">
            One is made each night at {site.nightlyAt} ({site.timeZone}). For a full report today, import the
            server's logs first:
          </p>
          <Snippet>{context.command(`import access.log --site ${site.name}`)}</Snippet>
          {lastRun?.error && <p class="notice bad">The last run failed: {lastRun.error}</p>}
          {lastRun?.outcome === 'too-little-data' && !arrived && (
            <p class="notice warn">The last run found no visits.</p>
          )}
          <RunNow site={site} busy={progress.busy} then="report" />
        </li>
      </ol>
    </div>,
  );
}
