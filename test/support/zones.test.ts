import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY } from '../../support/time.js';
import { dayAt, isoDay, startOfDay } from '../../support/zones.js';

const ZONES = [
  'UTC',
  'Europe/Madrid',
  'America/Santiago',
  'America/Havana',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
];

test.each(ZONES)('each day of a year starts at its first moment in %s', (timeZone) => {
  const calendar = new Intl.DateTimeFormat('sv', { timeZone });
  const first = Date.UTC(2026, 0, 1) / DAY;
  for (let day = first; day < first + 365; day++) {
    const start = startOfDay(day, timeZone);
    expect([calendar.format(start - 1), calendar.format(start)]).toEqual([isoDay(day - 1), isoDay(day)]);
  }
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 2e12 }),
      (time) => isoDay(dayAt(time, timeZone)) === calendar.format(time),
    ),
    { seed: 1 },
  );
});
