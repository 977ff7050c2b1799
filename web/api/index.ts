import { type Response, Router } from 'express';
import type { Site } from '../../contract/site/index.js';
import { type DataTable, toCsv } from '../../report/data-table.js';
import { explorationTable } from '../../report/tables/exploration.js';
import { dataTable, isTableName, type TableName, TABLES } from '../../report/tables/index.js';
import { listRuns, readReport } from '../../store/runs/index.js';
import { readSession } from '../../store/sessions/live.js';
import { listSites } from '../../store/sites/index.js';
import { UserError } from '../../support/errors.js';
import { field, fields, Refusal } from '../http.js';
import { callerOf, mayRead } from '../login/access.js';
import { exploreQuery, linkChange, pageOf, wholeNumberIn } from '../parameters.js';
import { readArrivals } from './arrivals.js';
import { type ApiContext, kept, runNamed, siteNamed, trusted } from './context.js';
import { trafficRoutes } from './traffic.js';

export const API = '/api/v1';
const RUN = '/sites/:site/runs/:run';

export const runApiPath = (site: Site, runId: string, rest: string): string =>
  `${API}/sites/${site.name}/runs/${runId}${rest}`;

const FORECASTS: TableName[] = ['views', 'journeys', 'section-journeys'];

/** Away from its card, a forecast's table could pass for a record of what happened. */
export const downloadName = (table: TableName): string =>
  FORECASTS.includes(table) ? `forecast-${table}` : table;

/** Without the delivery settings, whose webhook address is often a secret. */
const describe = ({ delivery: _delivery, ...settings }: Site) => settings;

function sendCsv(response: Response, name: string, table: DataTable): void {
  response.attachment(`${name}.csv`).send(toCsv(table));
}

export function apiRoutes({ database, analyst }: ApiContext): Router {
  const api = Router();

  async function locate({ params }: { params: { site: string; run: string } }) {
    const site = await siteNamed(database, params.site);
    return { site, run: await runNamed(database, site, params.run) };
  }

  api.get('/sites', async (request, response) => {
    const caller = callerOf(request);
    response.json((await listSites(database)).filter(({ name }) => mayRead(caller, name)).map(describe));
  });

  api.get('/sites/:site', async ({ params }, response) => {
    response.json(describe(await siteNamed(database, params.site)));
  });

  api.use('/sites/:site', trafficRoutes({ database, analyst }));

  api.get('/sites/:site/intake', async ({ params, query }, response) => {
    response.json(await readArrivals(database, await siteNamed(database, params.site), query));
  });

  api.get('/sites/:site/sessions/:session/outcomes', async ({ params }, response) => {
    const site = await siteNamed(database, params.site);
    const [run, session] = await Promise.all([
      runNamed(database, site, 'latest'),
      readSession(database, site.name, params.session),
    ]);
    if (!session)
      throw new Refusal(404, 'This site has no such session; ask again once its first view has been sent.');
    response.json(kept(await analyst.outcomes(run.id, session)));
  });

  api.get('/sites/:site/runs', async ({ params }, response) => {
    response.json(await listRuns(database, (await siteNamed(database, params.site)).name));
  });

  api.get(RUN, async (request, response) => {
    response.json((await locate(request)).run);
  });

  api.get(`${RUN}/report`, async (request, response) => {
    response.json(kept(await readReport(database, (await locate(request)).run.id)));
  });

  api.get(`${RUN}/tables/:table`, async (request, response) => {
    const { site, run } = await locate(request);
    const name = request.params.table.replace(/\.csv$/, '');
    if (!isTableName(name)) throw new Refusal(404, `The tables are ${Object.keys(TABLES).join(', ')}.`);
    const fieldsAsked = Object.keys(TABLES[name].fields).filter((one) => one in request.query);
    const where = Object.fromEntries(fieldsAsked.map((one) => [one, field(request.query, one)]));
    const table = dataTable(kept(await readReport(database, run.id)), name, where);
    if (name === request.params.table) response.json(table.rows);
    else sendCsv(response, `${site.name}-${downloadName(name)}`, table);
  });

  api.get(`${RUN}/explore{.csv}`, async (request, response) => {
    const { site, run } = await locate(request);
    const exploration = kept(await analyst.explore(run.id, exploreQuery(site, request.query)));
    if (request.path.endsWith('.csv')) sendCsv(response, `${site.name}-paths`, explorationTable(exploration));
    else response.json(exploration);
  });

  api.get(`${RUN}/predict`, async (request, response) => {
    const { site, run } = await locate(request);
    const visit = fields(request.query, 'page').map((page) => pageOf(site, page));
    if (visit.length === 0) throw new UserError('Give the visit so far, as page=/a&page=/b.');
    const top = wholeNumberIn('top', field(request.query, 'top') || '10', 1, 1000);
    response.json(kept(await analyst.predict(run.id, { visit, top })));
  });

  api.get(`${RUN}/what-if`, async (request, response) => {
    const { site, run } = await locate(request);
    response.json(kept(await analyst.whatIf(trusted(run).id, linkChange(site, request.query))));
  });

  return Router().use(API, api);
}
