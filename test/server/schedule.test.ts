import { expect, test } from 'vitest';
import { dueNight } from '../../server/schedule.js';
import { MINUTE } from '../../support/time.js';

/** When runs begin, for a server that looks at the clock each minute while it is on. */
function runsBetween(from, to, settings, isOn = (_time) => true) {
  const site = { name: 'shop', addedAt: new Date(from), ...settings };
  const began = new Map();
  for (let time = Date.parse(from); time < Date.parse(to); time += MINUTE) {
    const night = isOn(time) && dueNight(site, new Date(time));
    if (night && !began.has(night)) began.set(night, new Date(time).toISOString().slice(5, 16));
  }
  return [...began.values()];
}

const SPRING = ['2027-03-26T12:00Z', '2027-03-29T12:00Z'];
const AUTUMN = ['2027-10-29T12:00Z', '2027-11-01T12:00Z'];

test.each([
  ['Europe/Madrid', '03:00', SPRING, ['03-27T02:00', '03-28T01:00', '03-29T01:00']],
  ['Europe/Madrid', '03:00', AUTUMN, ['10-30T01:00', '10-31T02:00', '11-01T02:00']],
  // In Helsinki 03:00 itself is skipped in spring, and comes twice in autumn.
  ['Europe/Helsinki', '03:00', SPRING, ['03-27T01:00', '03-28T01:00', '03-29T00:00']],
  ['Europe/Helsinki', '03:00', AUTUMN, ['10-30T00:00', '10-31T00:00', '11-01T01:00']],
  ['Europe/Helsinki', '03:30', AUTUMN, ['10-30T00:30', '10-31T00:30', '11-01T01:30']],
  ['Asia/Kathmandu', '00:00', SPRING, ['03-26T18:15', '03-27T18:15', '03-28T18:15']],
])('%s at %s has one run each night of %j', (timeZone, nightlyAt, [from, to], expected) => {
  expect(runsBetween(from, to, { timeZone, nightlyAt })).toEqual(expected);
});

test('nights missed while the server was off are made up by one run', () => {
  const isOn = (time) => time < Date.parse('2027-01-02T23:00Z') || time >= Date.parse('2027-01-05T09:00Z');
  const runs = runsBetween(
    '2027-01-01T12:00Z',
    '2027-01-06T12:00Z',
    { timeZone: 'UTC', nightlyAt: '03:00' },
    isOn,
  );
  expect(runs).toEqual(['01-02T03:00', '01-05T09:00', '01-06T03:00']);
});

test('a new site waits for its first night', () => {
  const site = { name: 'shop', timeZone: 'UTC', nightlyAt: '03:00', addedAt: new Date('2027-01-01T03:01Z') };
  expect(dueNight(site, new Date('2027-01-02T02:59Z'))).toBeUndefined();
  expect(dueNight(site, new Date('2027-01-02T03:00Z'))).toBe('2027-01-02');
});
