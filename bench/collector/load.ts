import { connect } from 'node:net';
import { generateSite, simulate } from '../../demo/index.js';
import { seededRandom } from '../../support/random.js';

export const SITE = { name: 'bench', origins: ['https://www.example.com'] };
export const CONNECTIONS = 64;
/** So many that two events of one session hardly ever share a write, as on a real site. */
const VISITORS_AT_ONCE = 5000;

const AGENTS = [
  (n) =>
    `Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${100 + (n % 45)}.0.${n}.0 Safari/537.36`,
  (n) =>
    `Mozilla/5.0 (Linux; Android ${9 + (n % 7)}; SM-A${n}F) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36`,
  (n) =>
    `Mozilla/5.0 (iPhone; CPU iPhone OS ${14 + (n % 5)}_${n % 7} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.${n % 11} Mobile/15E148 Safari/604.1`,
  (n) => `Mozilla/5.0 (X11; Linux x86_64; rv:${100 + (n % 45)}.0) Gecko/20100101 Firefox/${100 + (n % 45)}.0`,
];

export const site = generateSite({ pages: 10_000, seed: 1 });
const titles = new Map(site.pages.map(({ url, title }) => [url, title]));

/** A visit as the tracker sends it: one request on entering each page, and one on leaving it. */
function* requestsOf({ views }, random) {
  const draw = (count) => Math.floor(random() * count);
  const id = () => draw(36 ** 7).toString(36);
  const session = Date.now().toString(36) + id() + id();
  const head =
    `POST /beacon HTTP/1.1\r\nHost: collector\r\nOrigin: ${SITE.origins[0]}\r\nContent-Type: text/plain;charset=UTF-8\r\n` +
    `User-Agent: ${AGENTS[draw(AGENTS.length)](100 + draw(900))}\r\n` +
    `X-Forwarded-For: ${11 + draw(100)}.${draw(256)}.${draw(256)}.${draw(256)}\r\n`;
  const began = Date.now();
  let referrer = 'https://www.google.com/';
  for (const [index, { page }] of views.entries()) {
    const url =
      SITE.origins[0] + page + (index === 0 && draw(5) === 0 ? `?utm_source=ads&gclid=${id()}` : '');
    const entered = { session, view: id(), time: began + index, url, referrer, title: titles.get(page) };
    for (const event of [entered, { ...entered, engagedMs: 1 + draw(60_000) }]) {
      const body = JSON.stringify({ site: SITE.name, sentAt: event.time, events: [event] });
      yield Buffer.from(`${head}Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    }
    referrer = url;
  }
}

/** Requests of one event each, built ahead so that sending them takes little from the two servers' cores. */
export function buildRequests(count, seed) {
  const random = seededRandom(seed);
  const sessions = simulate(site, { sessions: count, seed })[Symbol.iterator]();
  const nextVisit = () => requestsOf(sessions.next().value, random);
  const visits = Array.from({ length: Math.min(VISITORS_AT_ONCE, Math.ceil(count / 10)) }, nextVisit);
  const requests = [];
  while (requests.length < count) {
    const visitor = Math.floor(random() * visits.length);
    const { done, value } = visits[visitor].next();
    if (done) visits[visitor] = nextVisit();
    else requests.push(value);
  }
  return requests;
}

/** Each connection sends its next request when the last is answered. Any answer but 204 is a failure. */
export async function sendAll(url, requests) {
  const waits = new Float64Array(requests.length);
  let next = 0;
  const started = performance.now();
  const keepSending = (resolve, reject) => {
    let index, sentAt;
    const send = () => {
      if (next === requests.length) return resolve(socket.end());
      [index, sentAt] = [next++, performance.now()];
      socket.write(requests[index]);
    };
    const onread = {
      buffer: Buffer.alloc(4096),
      callback(length, bytes) {
        const answer = bytes.toString('latin1', 0, length);
        if (!answer.startsWith('HTTP/1.1 204') || !answer.endsWith('\r\n\r\n'))
          return reject(new Error(answer));
        waits[index] = performance.now() - sentAt;
        send();
      },
    };
    const socket = connect({ host: '127.0.0.1', port: new URL(url).port, noDelay: true, onread }, send).on(
      'error',
      reject,
    );
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, () => new Promise(keepSending)));
  const seconds = (performance.now() - started) / 1000;
  return { perSecond: requests.length / seconds, p99: waits.sort()[Math.floor(waits.length * 0.99)] };
}
