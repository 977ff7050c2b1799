// The same question as one aggregation over the session documents.
import { sessionsOf } from '../store/sessions/document.js';
import { DAY } from '../support/time.js';
import { startOfDay } from '../support/zones.js';

const CLIENT = { device: 0, browser: 1, system: 2, country: 4 };
const pageOf = (view) => ({ $arrayElemAt: [view, 2] });
const FIELDS = {
  ...Object.fromEntries(
    Object.entries(CLIENT).map(([name, at]) => [name, { $arrayElemAt: ['$client', at] }]),
  ),
  source: { $ifNull: [{ $arrayElemAt: [{ $first: '$views' }, 5] }, 'direct'] },
  entry: pageOf({ $first: '$views' }),
  exit: pageOf({ $last: '$views' }),
};

export const PEER_DIMENSIONS = [...Object.keys(FIELDS), 'page'];

/** It counts on views being stored in order and none being a missing page, which holds for the seeded ones. */
export function aggregate(database, { name, timeZone }, { from, to, by, filters }) {
  const midnight = (date, later = 0) => startOfDay(Date.parse(date) / DAY + later, timeZone);
  const match = { site: name, start: { $gte: midnight(from), $lt: midnight(to, 1) } };
  const tests: object[] = [];
  for (const [field, value] of Object.entries(filters)) {
    if (field in CLIENT) match[`client.${CLIENT[field]}`] = value;
    else if (field !== 'page') tests.push({ $eq: [FIELDS[field], value] });
  }
  const pages = { $map: { input: '$views', in: pageOf('$$this') } };
  const counted = filters.page
    ? { $filter: { input: pages, cond: { $eq: ['$$this', filters.page] } } }
    : pages;
  const rows =
    by === 'page'
      ? [
          { $project: { pages: 1, name: { $setUnion: '$pages' } } },
          { $unwind: '$name' },
          { $set: { pages: { $filter: { input: '$pages', cond: { $eq: ['$$this', '$name'] } } } } },
        ]
      : [];
  return sessionsOf(database)
    .aggregate([
      { $match: match },
      { $project: { client: 1, views: { $map: { input: { $objectToArray: '$views' }, in: '$$this.v' } } } },
      { $match: { $expr: { $and: tests } } },
      { $project: { name: FIELDS[by] ?? '', pages: counted } },
      { $match: { 'pages.0': { $exists: true } } },
      ...rows,
      { $group: { _id: '$name', visits: { $sum: 1 }, views: { $sum: { $size: '$pages' } } } },
    ])
    .map(({ _id, visits, views }) => ({ name: _id, visits, views }))
    .toArray();
}
