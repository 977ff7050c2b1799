// The public next-page endpoint of the real `serve`, beside an Express route that does nothing.
import autocannon from 'autocannon';
import { addSite } from '../store/sites/index.js';
import { publishNextPages } from '../test/helpers/slow-site.js';
import { interleave, rounded } from './measure.js';
import { withServe, withServer } from './served.js';

const ORIGIN = 'https://shop.example';
const NEXT_PAGES = 5;
const EMPTY_ROUTE = `
const server = require('express')().get('/api/next', (request, response) => response.end()).listen(0, '127.0.0.1', () =>
  console.log('listening on http://127.0.0.1:' + server.address().port));`;

export async function run([pages = '10000', seconds = '3', rounds = '3']: string[]) {
  const names = Array.from({ length: Number(pages) }, (_, page) => `/section-${page % 40}/page-${page}`);
  const nextOf = (page: number) =>
    Array.from({ length: NEXT_PAGES }, (_, rank) => [
      names[(page * 7 + rank) % names.length],
      0.3 / (rank + 1),
    ]);
  const paths = names.map((name) => `/api/next?site=shop&page=${encodeURIComponent(`${ORIGIN}${name}/`)}`);

  async function rate(url: string, verifyBody: (body: string) => boolean) {
    let client = 0;
    const share = Math.ceil(paths.length / 64);
    const result = await autocannon({
      url,
      duration: Number(seconds),
      connections: 64,
      verifyBody,
      // Requests that are built beforehand keep the load generator from being the limit.
      setupClient(connection) {
        const first = share * client++;
        connection.setRequests(
          Array.from({ length: share }, (_, at) => ({ path: paths[(first + at) % paths.length] })),
        );
      },
    });
    if (result.errors + result.non2xx + result.mismatches > 0)
      throw new Error(`Wrong answers came from ${url}.`);
    return result.requests.total / result.duration;
  }

  return withServe(async (url, database) => {
    await addSite(database, { name: 'shop', origins: [ORIGIN] });
    await publishNextPages(
      database,
      'shop',
      Object.fromEntries(names.map((name, page) => [name, Object.fromEntries(nextOf(page))])),
    );
    return withServer(['--input-type=commonjs', '--eval', EMPTY_ROUTE], async (emptyUrl) => {
      const contenders = {
        endpoint: () => rate(url, (body) => body.startsWith('[{"url"')),
        emptyRoute: () => rate(emptyUrl, (body) => !body),
      };
      for (const warmUp of Object.values(contenders)) await warmUp();
      const { endpoint, emptyRoute } = await interleave(contenders, Number(rounds));
      return {
        unit: 'requests a second',
        endpoint: rounded(endpoint),
        emptyRoute: rounded(emptyRoute),
        ratio: rounded(endpoint / emptyRoute),
      };
    });
  });
}
