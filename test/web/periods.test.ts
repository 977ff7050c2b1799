import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isoDay } from '../../support/zones.js';
import { changeOf, formatted } from '../../web/dashboard/pages/traffic/figures.js';
import { addressOf, readView } from '../../web/dashboard/pages/traffic/view.js';
import {
  calendarAt,
  daysIn,
  neighbour,
  openingPeriod,
  presetPeriod,
  samePart,
  yearBefore,
} from '../../web/dashboard/periods.js';

const span = (text) => ({ from: text.slice(0, 10), to: text.slice(-10) });
const at = (now, first = '2020-01-01T12:00Z', latest = now, zone = 'Europe/Madrid') =>
  calendarAt(Date.parse(now), zone, Date.parse(first), Date.parse(latest));

test.for([
  ['today', '2028-03-31'],
  ['yesterday', '2028-03-30'],
  ['7-days', '2028-03-25 2028-03-31'],
  ['month', '2028-03-01 2028-03-31'],
  ['last-month', '2028-02-01 2028-02-29'],
  ['12-months', '2027-04-01 2028-03-31'],
  ['all', '2020-01-01 2028-03-31'],
])("the preset %s goes by the site's clock", ([preset, dates]) => {
  expect(presetPeriod(preset, at('2028-03-30T22:30Z'))).toEqual({ ...span(dates), preset });
});

test('a page opens on days that have visits', () => {
  const now = '2027-06-10T10:00Z';
  expect(openingPeriod(at(now)).preset).toBe('30-days');
  expect(openingPeriod(at(now, '2027-06-08T10:00Z')).preset).toBe('7-days');
  expect(openingPeriod(at(now, now)).preset).toBe('today');
  expect(openingPeriod(at(now, '2025-01-01T10:00Z', '2025-06-30T10:00Z'))).toEqual(
    span('2025-06-01 2025-06-30'),
  );
  expect(openingPeriod(at(now, '2025-06-20T10:00Z', '2025-06-30T10:00Z'))).toEqual(
    span('2025-06-20 2025-06-30'),
  );
});

test('neighbours touch, and whole months stay whole', () => {
  fc.assert(
    fc.property(fc.integer({ min: 18_000, max: 22_000 }), fc.nat(400), (first, more) => {
      const period = { from: isoDay(first), to: isoDay(first + more) };
      expect(neighbour(period, -1).to).toBe(isoDay(first - 1));
      expect(neighbour(period, 1).from).toBe(isoDay(first + more + 1));
      if (!period.from.endsWith('-01')) expect(daysIn(neighbour(period, -1))).toBe(more + 1);
    }),
    { seed: 1 },
  );
  expect(neighbour(span('2027-03-01 2027-03-31'), -1)).toEqual(span('2027-02-01 2027-02-28'));
  expect(neighbour(span('2026-12-01 2027-02-28'), 1)).toEqual(span('2027-03-01 2027-05-31'));
  expect(yearBefore(span('2029-02-01 2029-02-28'))).toEqual(span('2028-02-01 2028-02-29'));
  expect(yearBefore(span('2028-02-29'))).toEqual(span('2027-02-28'));
});

test('a running period is compared up to the same time on the clock, across a clock change', () => {
  const [march, april] = [span('2027-03-01 2027-03-31'), span('2027-04-01 2027-04-30')];
  expect(samePart(april, march, at('2027-04-03T09:15+02:00'))).toEqual({
    ...span('2027-03-01 2027-03-03'),
    until: Date.parse('2027-03-03T09:15+01:00'),
  });
  expect(samePart(march, april, at('2027-05-03T09:15Z'))).toBeUndefined();
  expect(samePart(march, span('2027-02-01 2027-02-28'), at('2027-03-30T09:15Z'))).toBeUndefined();
});

test.for([
  'period=today',
  'from=2027-01-01&to=2027-01-09&source=a%26b&compare=year&figure=value&series=hour&tab=exit&tab=country',
  'period=all&compare-from=2026-01-01&compare-to=2026-02-01&table=page&search=x&sort=views&sheet=3',
  'period=month&funnel=buy&did=lost&at=%2Fcart&show=funnel',
])('the address %s is written as it was read', (address) => {
  const parameters = new URLSearchParams(address);
  const query = Object.fromEntries([...parameters.keys()].map((name) => [name, parameters.getAll(name)]));
  const { view, problems } = readView({}, query, at('2027-06-10T10:00Z'));
  expect([String(addressOf(view)), problems]).toEqual([address, []]);
});

test('a change says which way is better, and none is made up', () => {
  expect(changeOf('visits', 150, 100)).toEqual({ text: '+50%', tone: 'better' });
  expect(changeOf('onePageShare', 0.234, 0.166)).toEqual({ text: '+6 pt', tone: 'worse' });
  expect(changeOf('visits', 5, 0)).toBeUndefined();
  expect(changeOf('engagedSeconds', 5, null)).toBeUndefined();
  const times = [null, 59.6, 125, 3725].map((seconds) => formatted('engagedSeconds', seconds));
  expect(times).toEqual(['–', '1m', '2m 5s', '1h 2m']);
});
