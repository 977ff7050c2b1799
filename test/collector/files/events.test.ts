import { describe, expect, it } from 'vitest';
import { readAmount } from '../../../collector/amounts.js';
import { line, NOON, read } from './support.js';

const HEADER = 'session,time,url,event_name,revenue,order_id';
const at = (seconds) => NOON + seconds * 1000;

describe("a table's events", () => {
  it('keeps each with its value, and a repeated id once in a visit', async () => {
    const { sessions, dropped, lineCounts, intake } = await read([
      HEADER,
      `a,${at(0)},/cart,page_view,,`,
      `a,${at(1)},/cart,purchase,,17`,
      `a,${at(2)},/thanks,purchase,"1,277.50",17`,
      `a,${at(3)},,refund,-5,17`,
      `b,${at(4)},/thanks,purchase,$49,17`,
    ]);
    expect(sessions).toEqual([
      {
        id: 'a',
        views: [{ page: '/cart', time: at(0) }],
        events: [
          { name: 'purchase', time: at(2), page: '/thanks', value: 1277.5, id: '17' },
          { name: 'refund', time: at(3), value: -5, id: '17' },
        ],
      },
      {
        id: 'b',
        views: [{ page: '/thanks', time: at(4), implied: true }],
        events: [{ name: 'purchase', time: at(4), page: '/thanks', value: 49, id: '17' }],
      },
    ]);
    expect(lineCounts).toMatchObject({ views: 1, events: 3 });
    expect(dropped).toEqual({ 'header-or-blank': 1, 'other-event': 3, 'repeated-id': 1 });
    expect(intake().dropped).toEqual({ 'repeated-id': 1 });
  });

  it('keeps no secret, and still tells random ids apart', async () => {
    const ids = ['cs_a1B9xQ7zK2mW4pL8vN3r', 'cs_Zq8Xv2Kp9Wm4Rt7Yb1Nc', 'ann@example.com'];
    const { sessions } = await read([
      HEADER,
      ...[...ids, ids[0]].map((id, n) => `a,${at(n)},/,paid by ann@example.com,1,${id}`),
    ]);
    expect(sessions[0].events.map(({ name }) => name)).toEqual(Array(3).fill('paid by :email'));
    for (const id of ids) expect(JSON.stringify(sessions)).not.toContain(id);
  });

  it('keeps an order that names no visitor, and reads campaigns from columns', async () => {
    const { sessions } = await read([
      'client_id,time,url,event_name,transaction_id,value,utm_source,utm_medium,utm_campaign',
      `k,${at(0)},/?gclid=1,page_view,,,(direct),(none),Beds`,
      `,${at(9)},/thanks,purchase,17,49,news,email,`,
    ]);
    expect(sessions).toMatchObject([
      { source: 'google.com', medium: 'cpc', campaign: 'beds' },
      { source: 'news', medium: 'email', events: [{ name: 'purchase', id: '17', value: 49 }] },
    ]);
  });

  it.each([
    ['1,277.50', 1277.5],
    ['1277,50', 1277.5],
    ['1.277,50 €', 1277.5],
    ['1\u00a0277,5 Kč', 1277.5],
    ["CHF 1'277.50", 1277.5],
    ['1,277', 1277],
    ['0,125', 0.125],
    ['₹1,27,750', 127_750],
    ['-$49', -49],
    ['(49.00)', -49],
    ['49.00-', -49],
    ['４９', 49],
    ['1.2E+3', 1200],
    ['free', undefined],
    ['1,2,3', undefined],
    ['12%', undefined],
  ])('reads the value %s', (text, value) => expect(readAmount(text)).toBe(value));
});

it("counts a log's download once, and only within a person's visit", async () => {
  const { sessions, dropped, intake } = await read([
    line(0, '/docs'),
    line(5, '/manual.pdf', { referrer: '/docs' }),
    line(6, '/manual.pdf', { status: 206 }),
    line(7, '/hero.mp4', { status: 206 }),
    line(8, '/gone.pdf', { status: 404 }),
    line(4000, '/later.pdf'),
    line(0, '/robots.txt', { ip: '192.0.2.2' }),
    line(1, '/docs', { ip: '192.0.2.2' }),
    line(2, '/manual.pdf', { ip: '192.0.2.2' }),
  ]);
  expect(sessions).toMatchObject([
    { events: [{ name: 'download', time: at(5), page: '/docs', detail: '/manual.pdf' }] },
  ]);
  expect([dropped.download, intake().dropped.download]).toEqual([6, 5]);
});
