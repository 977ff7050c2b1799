import { Router } from 'express';
import type { Exploration, ExploreQuery } from '../../../contract/explore.js';
import { latestRun } from '../../../store/runs/index.js';
import { counted } from '../../../support/spelling.js';
import { kept, siteNamed } from '../../api/context.js';
import { runApiPath } from '../../api/index.js';
import { exploreParameters, exploreQuery } from '../../parameters.js';
import type { Context } from '../context.js';
import { Input, Select } from '../forms.js';
import { sendPage } from '../layout.js';
import { Heading, NoReportYet, when } from '../parts.js';
import { hrefOf, Keep, StepColumn } from './explore-column.js';

const labelled = (all: string, names: string[], chosen?: string): [string, string][] => [
  ['', all],
  ...[...new Set([...names, ...(chosen ? [chosen] : [])])].map((name): [string, string] => [name, name]),
];

function Filters({ query, found }: { query: ExploreQuery; found: Exploration }) {
  const groups = found.groups.map(({ id, name }): [string, string] => [id, name]);
  const toggled = (folder: string) =>
    query.sections.includes(folder)
      ? query.sections.filter((one) => one !== folder)
      : [...query.sections, folder];
  return (
    <form class="card">
      <Keep query={query} only={['page', 'direction', 'search']} />
      <div class="tc-filters">
        <Select name="group" label="Group" value={query.group} choices={[['', 'All visitors'], ...groups]} />
        <Select
          name="source"
          label="Source"
          value={query.source}
          choices={labelled('All sources', found.sources, query.source)}
        />
        <Select
          name="device"
          label="Device"
          value={query.device}
          choices={labelled('All devices', found.devices, query.device)}
        />
        <Input
          name="fold"
          label="Fold into sections"
          placeholder="/blog/*"
          value={query.sections.join(' ')}
        />
        <button class="tc-button tc-quiet">Apply</button>
      </div>
      {found.folders.length > 0 && (
        <p class="tc-row muted small">
          Fold:
          {found.folders.map((folder) => (
            <a
              class="tc-chip"
              href={hrefOf({
                ...query,
                sections: toggled(folder),
                chosen: query.chosen.filter((page) => page !== folder),
              })}
              aria-current={query.sections.includes(folder) || undefined}
            >
              {folder}
            </a>
          ))}
        </p>
      )}
    </form>
  );
}

export function exploreRoutes({ database, analyst }: Context): Router {
  return Router().get('/sites/:site/explore', async (request, response) => {
    const site = await siteNamed(database, request.params.site);
    const place = { title: 'Explore', site, tab: '/explore' } as const;
    const run = await latestRun(database, site.name);
    if (!run) return sendPage(response, place, <NoReportYet site={site} />);
    const query = exploreQuery(site, request.query);
    const found = kept(await analyst.explore(run.id, query));
    const directions = { forward: 'Where they go', backward: 'Where they came from' } as const;
    sendPage(
      response,
      place,
      <>
        <Heading
          title="Explore"
          lead={
            <>
              {counted(found.sessions, 'visit')}, as of {when(run.startedAt, site)} ·{' '}
              <a href={runApiPath(site, run.id, `/explore.csv?${exploreParameters(query)}`)}>CSV</a>
            </>
          }
        >
          <nav class="tc-switch" aria-label="Direction">
            {(['forward', 'backward'] as const).map((direction) => (
              <a
                href={hrefOf({ ...query, direction, chosen: query.chosen.slice(0, 1), rows: [] })}
                aria-current={direction === query.direction || undefined}
              >
                {directions[direction]}
              </a>
            ))}
          </nav>
        </Heading>
        <Filters query={query} found={found} />
        <div class="tc-trail">
          {found.columns.map((column, step) => (
            <StepColumn query={query} column={column} step={step} />
          ))}
          {found.columns.length < 3 && found.columns.at(-1)!.rows.length > 0 && (
            <p class="card tc-hint muted">
              Choose a page to see{' '}
              {query.direction === 'forward' ? 'where visitors go next' : 'what came before it'}.
            </p>
          )}
        </div>
      </>,
    );
  });
}
