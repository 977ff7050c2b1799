import { Router } from 'express';
import type { Exploration, ExploreQuery } from '../../../contract/explore.js';
import { latestRun } from '../../../store/runs/index.js';
import { counted } from '../../../support/spelling.js';
import { kept, runNamed, siteNamed } from '../../api/context.js';
import { runApiPath } from '../../api/index.js';
import { exploreParameters, exploreQuery } from '../../parameters.js';
import type { Context } from '../context.js';
import { Input, Select } from '../forms.js';
import { sendPage } from '../layout.js';
import { Heading, NoReportYet, when } from '../parts.js';
import { hrefOf, Keep, StepColumn } from './explore-column.js';
import { Narrowing } from './explore-filter.js';

const labelled = (all: string, names: string[], chosen?: string): [string, string][] => [
  ['', all],
  ...[...new Set([...names, ...(chosen ? [chosen] : [])])].map((name): [string, string] => [name, name]),
];

function Filters({ query, found }: { query: ExploreQuery; found: Exploration }) {
  const groups = found.groups.map(({ id, name }): [string, string] => [id, name]);
  const toggled = (section: string) =>
    query.sections.includes(section)
      ? query.sections.filter((one) => one !== section)
      : [...query.sections, section];
  return (
    <form class="card">
      <Keep query={query} except={['group', 'source', 'device', 'fold', 'rows']} />
      <div class="tc-filters">
        <Select
          name="group"
          label="Group"
          value={query.filter.group}
          choices={[['', 'All visitors'], ...groups]}
        />
        <Select
          name="source"
          label="Source"
          value={query.filter.source}
          choices={labelled('All sources', found.sources, query.filter.source)}
        />
        <Select
          name="device"
          label="Device"
          value={query.filter.device}
          choices={labelled('All devices', found.devices, query.filter.device)}
        />
        <Input
          name="fold"
          label="Fold into sections"
          placeholder="/blog/*"
          value={query.sections.join(' ')}
        />
        <button class="tc-button tc-quiet">Apply</button>
      </div>
      {found.sections.length > 0 && (
        <p class="tc-row muted small">
          Fold:
          {found.sections.map((section) => (
            <a
              class="tc-chip"
              href={hrefOf({
                ...query,
                sections: toggled(section),
                chosen: query.chosen.filter((page) => page !== section),
              })}
              aria-current={query.sections.includes(section) || undefined}
            >
              {section}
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
    const query = exploreQuery(site, request.query);
    const run = await (query.run ? runNamed(database, site, query.run) : latestRun(database, site.name));
    if (!run) return sendPage(response, place, <NoReportYet site={site} />);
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
        <Narrowing query={query} />
        <Filters query={query} found={found} />
        <div class="tc-trail">
          {found.columns.map((column, step) => (
            <StepColumn origins={site.origins} query={query} column={column} step={step} />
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
