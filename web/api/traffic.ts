import { type Request, type Response, Router } from 'express';
import type { Site } from '../../contract/site/index.js';
import type { TrafficAnswer, TrafficTable } from '../../contract/traffic.js';
import { CELL, type DataTable, flatten, toCsv } from '../../report/data-table.js';
import { explorationTable } from '../../report/tables/exploration.js';
import { UserError } from '../../support/errors.js';
import { visitFilter } from '../filter-parameters.js';
import { exploreQuery } from '../parameters.js';
import { trafficQuery } from '../traffic-parameters.js';
import { type ApiContext, kept, runNamed, siteNamed } from './context.js';

const FIGURES = {
  visits: CELL,
  views: CELL,
  onePageShare: CELL,
  engagedSeconds: CELL,
  conversions: CELL,
  value: CELL,
};

/** The one table or series that was asked for, or else the totals. */
function trafficTable(
  answer: Omit<TrafficAnswer, 'tables'> & Partial<TrafficTable & Pick<TrafficAnswer, 'tables'>>,
): DataTable {
  const { tables, series, rows = [], by } = answer;
  if (tables || (series && by))
    throw new UserError('A CSV file holds one table; give "by" once, or "series" alone.');
  if (series) return flatten(series, { name: CELL, ...FIGURES });
  if (!by) return flatten([answer], { from: CELL, to: CELL, ...FIGURES });
  return flatten(rows, { name: CELL, ...FIGURES, title: CELL });
}

/** Questions about any dates. It is mounted at `/sites/:site`, behind the check of access. */
export function trafficRoutes({ database, analyst }: Pick<ApiContext, 'database' | 'analyst'>): Router {
  const routes = Router({ mergeParams: true });

  function serve<Answer>(
    name: string,
    ask: (site: Site, query: unknown) => Promise<Answer>,
    tableOf: (answer: Answer) => DataTable,
  ): void {
    routes.get(`/${name}{.csv}`, async (request: Request<{ site: string }>, response: Response) => {
      const site = await siteNamed(database, request.params.site);
      const answer = await ask(site, request.query);
      if (!request.path.endsWith('.csv')) return void response.json(answer);
      const csv = toCsv(tableOf(answer));
      response.attachment(`${site.name}-${name}.csv`).send(csv);
    });
  }

  serve(
    'traffic',
    async (site, query) => {
      const answer = await analyst.traffic(site, trafficQuery(site, query));
      const { by, rows = [], rowCount = 0 } = answer.tables.at(0) ?? {};
      // A lone table is not sent twice.
      return { ...answer, by, rows, rowCount, tables: answer.tables.length > 1 ? answer.tables : undefined };
    },
    trafficTable,
  );
  serve(
    'explore',
    async (site, parameters) => {
      const query = exploreQuery(site, parameters);
      if (!query.run) return analyst.exploreDates(site, query);
      return kept(await analyst.explore((await runNamed(database, site, query.run)).id, query));
    },
    explorationTable,
  );
  serve(
    'funnel',
    (site, query) => analyst.funnel(site, visitFilter(site, query)),
    ({ steps, target, conversions }) =>
      flatten([...steps, { step: target, visits: conversions, lost: 0, left: 0 }], {
        step: CELL,
        visits: CELL,
        lost: CELL,
        left: CELL,
      }),
  );
  return routes;
}
