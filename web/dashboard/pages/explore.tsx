import { type Request, Router } from 'express';
import type { ComponentChildren } from 'preact';
import { isAboutMissing } from '../../../analyzer/core/query/behaviours.js';
import type { Exploration, ExploreQuery } from '../../../contract/explore.js';
import type { VisitFilter } from '../../../contract/filter.js';
import type { Site } from '../../../contract/site/index.js';
import { latestRun } from '../../../store/runs/index.js';
import { counted } from '../../../support/spelling.js';
import { kept, runNamed, siteNamed } from '../../api/context.js';
import { API } from '../../api/index.js';
import { Refusal } from '../../http.js';
import { exploreParameters, exploreQuery } from '../../parameters.js';
import { Carried, hrefWith } from '../address.js';
import type { Context } from '../context.js';
import { calendarOf, chosenPeriod, DatePicker, periodName, periodParameters } from '../dates.js';
import { FilterChips } from '../filters.js';
import { Input, Problem, problemOf, Select } from '../forms.js';
import { sendPage, sitePath } from '../layout.js';
import { Heading, when } from '../parts.js';
import { type Explorer, StepColumn } from './explore-column.js';

const DIRECTIONS = { forward: 'Where they go', backward: 'Where they came from' } as const;
/** The form has fields for these. The other filters show as chips. */
const FIELDS = ['group', 'source', 'device'];

const labelled = (all: string, names: string[], chosen?: string): [string, string][] => [
  ['', all],
  ...[...new Set([...names, ...(chosen ? [chosen] : [])])].map((name): [string, string] => [name, name]),
];

function Filters({ query: { filter, sections }, found, address, hrefOf }: Explorer) {
  const { group, source, device, ...chipped } = filter;
  const groups = found.groups.map(({ id, name }): [string, string] => [id, name]);
  const toggled = (section: string) =>
    sections.includes(section) ? sections.filter((one) => one !== section) : [...sections, section];
  // With autocomplete, Back would bring back choices that the counts do not use.
  return (
    <form class="card" autocomplete="off">
      <Carried address={address} except={[...FIELDS, 'fold', 'rows']} />
      <FilterChips
        filter={chipped}
        hrefOf={(left) => hrefOf({ filter: { ...left, group, source, device } })}
      />
      <div class="tc-filters">
        {(groups.length > 1 || group) && (
          <Select
            name="group"
            label="Group (visits of two or more pages)"
            value={group}
            choices={[['', 'Any or none'], ...groups]}
          />
        )}
        <Select
          name="source"
          label="Source"
          value={source}
          choices={labelled('All sources', found.sources, source)}
        />
        <Select
          name="device"
          label="Device"
          value={device}
          choices={labelled('All devices', found.devices, device)}
        />
        <Input name="fold" label="Fold into sections" placeholder="/blog/*" value={sections.join(' ')} />
        <button class="tc-button tc-quiet">Apply</button>
      </div>
      {found.sections.length > 0 && (
        <p class="tc-row muted small">
          Fold:
          {found.sections.map((section) => (
            <a
              class="tc-chip"
              href={hrefOf({ sections: toggled(section) })}
              aria-current={sections.includes(section) || undefined}
            >
              {section}
            </a>
          ))}
        </p>
      )}
    </form>
  );
}

function Trail(explorer: Explorer) {
  const {
    query: { chosen, direction },
    found: { columns, trail, emptyFolds },
  } = explorer;
  const unfolded = chosen.at(trail.at(-1)?.chosen ?? 0);
  return (
    <>
      {emptyFolds?.map((section) => (
        <p class="notice">
          <bdi>{section}</bdi> has no page to fold.
        </p>
      ))}
      {unfolded && (
        <p class="notice warn">
          The trail now ends before <bdi>{unfolded}</bdi>, which is not folded. Choose one of its pages to go
          on.
        </p>
      )}
      <div class="tc-trail">
        {columns.map((_, step) => (
          <StepColumn {...explorer} step={step} />
        ))}
        {columns.length < 3 && columns.at(-1)!.rows.length > 0 && (
          <p class="card tc-hint muted">
            Choose a page to see {direction === 'forward' ? 'where visitors go next' : 'what came before it'}.
          </p>
        )}
      </div>
    </>
  );
}

/** Which visits are explored: a run's, or those of any dates. */
interface Scope {
  query: ExploreQuery;
  found: Exploration;
  /** What stands for the query's dates in the page's address. */
  dates?: Record<string, string | undefined>;
  about: ComponentChildren;
  picker?: (address: URLSearchParams) => ComponentChildren;
}

/** Without the filters that only a run knows. */
const forAnyDates = (filter: VisitFilter): VisitFilter => ({
  ...filter,
  group: undefined,
  cluster: undefined,
  ...(isAboutMissing(filter.did) && { did: undefined, at: undefined }),
});

async function runScope({ database, analyst }: Context, site: Site, asked: ExploreQuery): Promise<Scope> {
  const run = await runNamed(database, site, asked.run ?? 'latest');
  const query = { ...asked, run: run.id };
  const { from, to } = query.filter;
  const anyDates = exploreParameters({
    ...query,
    run: undefined,
    filter: forAnyDates(query.filter),
    rows: [],
  });
  const found = kept(await analyst.explore(run.id, query));
  return {
    query,
    found,
    about: (
      <>
        {from && to && `of ${periodName({ from, to })}, `}in the run of {when(run.startedAt, site)}
        {found.oneIn && `, which kept 1 visit in ${found.oneIn}`}
        {found.groups.length < 2 && ', which found no groups'} · <a href={`?${anyDates}`}>Any dates</a>
      </>
    ),
  };
}

async function datesScope(
  { database, analyst }: Context,
  site: Site,
  asked: ExploreQuery,
  parameters: unknown,
): Promise<Scope> {
  const [calendar, run] = await Promise.all([calendarOf(database, site), latestRun(database, site.name)]);
  const period = chosenPeriod(site, parameters, calendar);
  const query = { ...asked, filter: { ...asked.filter, from: period.from, to: period.to } };
  // Every run knows these two, whatever its age.
  const { source, device } = asked.filter;
  const byGroup = run && exploreParameters({ ...asked, run: run.id, filter: { source, device }, rows: [] });
  return {
    query,
    found: await analyst.exploreDates(site, query),
    dates: periodParameters(period),
    about: (
      <>
        of {periodName(period)}
        {byGroup && (
          <>
            {' '}
            · <a href={`?${byGroup}`}>By group</a>
          </>
        )}
      </>
    ),
    picker: (address) => <DatePicker address={address} period={period} calendar={calendar} />,
  };
}

async function explorerPage(context: Context, site: Site, { query: parameters }: Request) {
  const asked = exploreQuery(site, parameters);
  // Only a run knows groups.
  const {
    query,
    found,
    dates = {},
    about,
    picker,
  } = asked.run || asked.filter.group
    ? await runScope(context, site, asked)
    : await datesScope(context, site, asked, parameters);
  const hrefOf = (changes: Partial<ExploreQuery>): string =>
    hrefWith(exploreParameters({ ...query, ...changes }), dates);
  const explorer = { site, query, found, hrefOf, address: new URLSearchParams(hrefOf({})) };
  const csv = `${API}/sites/${site.name}/explore.csv?${exploreParameters(query)}`;
  return (
    <>
      <Heading
        title="Explore"
        lead={
          <>
            {counted(found.sessions, 'visit')} {about} · <a href={csv}>CSV</a>
          </>
        }
      >
        <div class="tc-pickers">
          {picker?.(explorer.address)}
          <nav class="tc-switch" aria-label="Direction">
            {(['forward', 'backward'] as const).map((direction) => (
              <a
                href={hrefOf({ direction, chosen: query.chosen.slice(0, 1), rows: [] })}
                aria-current={direction === query.direction || undefined}
              >
                {DIRECTIONS[direction]}
              </a>
            ))}
          </nav>
        </div>
      </Heading>
      <Filters {...explorer} />
      <Trail {...explorer} />
    </>
  );
}

export function exploreRoutes(context: Context): Router {
  return Router().get('/sites/:site/explore', async (request, response) => {
    const site = await siteNamed(context.database, request.params.site);
    const content = await explorerPage(context, site, request).catch((error: unknown) => {
      const problem = problemOf(error);
      response.status(error instanceof Refusal ? error.status : 400);
      return (
        <>
          <Heading title="Explore" />
          <Problem>{problem}</Problem>
          <a href={sitePath(site, '/explore')}>Start again</a>
        </>
      );
    });
    sendPage(response, { title: 'Explore', site, tab: '/explore' }, content);
  });
}
