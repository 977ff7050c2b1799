import { type Request, type Response, Router } from 'express';
import type { Site } from '../../contract/site/index.js';
import type { FunnelAnswer } from '../../contract/traffic.js';
import { CELL, type DataTable, flatten, toCsv } from '../../report/data-table.js';
import { explorationTable } from '../../report/tables/exploration.js';
import { visitFilter } from '../filter-parameters.js';
import { exploreQuery } from '../parameters.js';
import { trafficQuery } from '../traffic-parameters.js';
import { type ApiContext, kept, runNamed, siteNamed } from './context.js';

type Format = 'json' | 'csv';

const funnelTable = ({ steps, target, conversions }: FunnelAnswer): DataTable =>
  flatten([...steps, { step: target, visits: conversions, lost: 0, left: 0 }], {
    step: CELL,
    visits: CELL,
    lost: CELL,
    left: CELL,
  });

const written = <Answer>(answer: Answer, format: Format, tableOf: (answer: Answer) => DataTable): string =>
  format === 'csv' ? toCsv(tableOf(answer)) : JSON.stringify(answer);

/** Questions about any dates. It is mounted at `/sites/:site`, behind the check of access. */
export function trafficRoutes({ database, analyst }: Pick<ApiContext, 'database' | 'analyst'>): Router {
  const routes = Router({ mergeParams: true });

  function serve(
    name: string,
    answer: (site: Site, query: unknown, format: Format) => Promise<string>,
  ): void {
    routes.get(`/${name}{.csv}`, async (request: Request<{ site: string }>, response: Response) => {
      const site = await siteNamed(database, request.params.site);
      const format = request.path.endsWith('.csv') ? 'csv' : 'json';
      const text = await answer(site, request.query, format);
      if (format === 'csv') response.attachment(`${site.name}-${name}.csv`);
      response.type(format).send(text);
    });
  }

  serve('traffic', (site, query, format) =>
    analyst.trafficText(site, { ...trafficQuery(site, query), format }),
  );
  serve('explore', async (site, parameters, format) => {
    const query = exploreQuery(site, parameters);
    const found = query.run
      ? kept(await analyst.explore((await runNamed(database, site, query.run)).id, query))
      : await analyst.exploreDates(site, query);
    return written(found, format, explorationTable);
  });
  serve('funnel', async (site, query, format) =>
    written(await analyst.funnel(site, visitFilter(site, query)), format, funnelTable),
  );
  return routes;
}
