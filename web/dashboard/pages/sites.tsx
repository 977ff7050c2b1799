import { Router } from 'express';
import type { RunRecord } from '../../../contract/run.js';
import type { Site } from '../../../contract/site/index.js';
import { listRuns } from '../../../store/runs/index.js';
import { latestViewTime } from '../../../store/sessions/index.js';
import { listSites } from '../../../store/sites/index.js';
import { spelled } from '../../../support/spelling.js';
import { field } from '../../http.js';
import { wholeNumberIn } from '../../parameters.js';
import type { Context } from '../context.js';
import { sendPage, sitePath } from '../layout.js';
import { ago, Heading, RunBadge } from '../parts.js';
import { sendAddSite } from './add-site.js';
import { type RecentVisits, recentVisitsReader } from './recent-visits.js';

const SITES_A_PAGE = 48;

interface Glance {
  site: Site;
  lastRun?: RunRecord;
  lastView?: number;
  recent?: RecentVisits;
}

function Sparkline({ days }: { days: number[] }) {
  const peak = Math.max(1, ...days);
  const line = days.map((visits, day) => `${(100 * day) / (days.length - 1)},${100 - (100 * visits) / peak}`);
  return (
    <svg class="tc-spark" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {days.length > 1 ? (
        <>
          <polygon points={`0,100 ${line.join(' ')} 100,100`} />
          <polyline points={line.join(' ')} />
        </>
      ) : (
        <line x1="0" y1="100" x2="100" y2="100" />
      )}
    </svg>
  );
}

function SiteCard({ site, lastRun, lastView, recent }: Glance) {
  return (
    <article class="card">
      <div class="tc-row">
        <div>
          <h2>
            <a href={sitePath(site)}>{site.name}</a>{' '}
            {site.simulated && <span class="badge warn">simulated</span>}
          </h2>
          <p class="muted small">{new URL(site.origins[0]).host}</p>
        </div>
        {lastRun ? <RunBadge run={lastRun} /> : <span class="badge">No report yet</span>}
      </div>
      <Sparkline days={recent?.days ?? []} />
      <p class="small">
        {recent ? (
          <span>
            <b>{spelled(recent.visits)}</b> {recent.visits === 1 ? 'visit' : 'visits'} {recent.when}
          </span>
        ) : (
          <span class="muted">{lastView ? `Last view ${ago(lastView)}` : 'Waiting for the first visit'}</span>
        )}
      </p>
    </article>
  );
}

export function siteListRoutes(context: Context): Router {
  const { database } = context;
  const recentVisitsOf = recentVisitsReader(context);

  async function glanceAt(site: Site): Promise<Glance> {
    const [[lastRun], lastView, recent] = await Promise.all([
      listRuns(database, site.name, 1),
      latestViewTime(database, site.name),
      recentVisitsOf(site),
    ]);
    return { site, lastRun, lastView, recent };
  }

  return Router().get('/', async (request, response) => {
    const sites = await listSites(database);
    if (sites.length === 0) return sendAddSite(response, { isFirst: true });
    const pages = Math.ceil(sites.length / SITES_A_PAGE);
    const page = wholeNumberIn('page', field(request.query, 'page') || '1', 1, pages);
    const glances = await Promise.all(
      sites.slice((page - 1) * SITES_A_PAGE, page * SITES_A_PAGE).map(glanceAt),
    );
    sendPage(
      response,
      { title: 'Sites' },
      <>
        <Heading title="Sites">
          <a class="tc-button" href="/add-site">
            Add a site
          </a>
        </Heading>
        <div class="tc-sites">
          {glances.map((glance) => (
            <SiteCard {...glance} />
          ))}
        </div>
        {pages > 1 && (
          <nav class="tc-row" aria-label="More sites">
            {Array.from({ length: pages }, (_, index) => (
              <a
                class="tc-chip"
                href={`/?page=${index + 1}`}
                aria-current={index + 1 === page ? 'page' : undefined}
              >
                {sites[index * SITES_A_PAGE].name} …
              </a>
            ))}
          </nav>
        )}
      </>,
    );
  });
}
