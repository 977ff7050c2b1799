// Counts a site's traffic from the rows of `export views`, one visit at a time.
import { parse } from 'csv-parse/sync';
import { toViewsCsv } from '../../collector/files/export.js';
import { channelOf, sourceName } from '../../contract/channel.js';
import { matchesPattern } from '../../contract/page/patterns.js';
import { readSessions } from '../../store/sessions/index.js';

export async function exportedVisits(database, { name, timeZone, sections, goals }) {
  let csv = '';
  for await (const chunk of toViewsCsv(readSessions(database, name))) csv += chunk;
  const sessions = new Map();
  for (const row of parse(csv, { columns: true }))
    sessions.set(row.session, [...(sessions.get(row.session) ?? []), row]);
  const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short' });
  return [...sessions.values()].flatMap((rows) => {
    const views = rows
      .filter((row) => row.status === '200')
      .map(({ url, engaged_ms }) => ({
        page: url,
        section: sections.find((pattern) => matchesPattern(url, [pattern])) ?? '(none)',
        engagedMs: Number(engaged_ms),
      }));
    const events = rows.filter((row) => row.event_name);
    if (views.length + events.length === 0) return [];
    const pages =
      views.length > 0 ? views.map(({ page }) => page) : [events.find(({ url }) => url)?.url ?? '/:unknown'];
    const { source, medium, campaign, device, time } = rows.find((row) => row.status) ?? rows[0];
    const valueOfGoal = new Map();
    for (const [goal, target] of goals.map((text) => text.split('='))) {
      const own = events.filter(({ event_name }) => `event:${event_name}` === target);
      if (own.length > 0 || pages.some((page) => matchesPattern(page, [target])))
        valueOfGoal.set(
          goal,
          own.reduce((sum, { value }) => sum + Number(value), 0),
        );
    }
    const names = {
      page: views.map(({ page }) => page),
      section: views.map(({ section }) => section),
      entry: [pages[0]],
      exit: [pages.at(-1)],
      channel: [channelOf({ source: source || undefined, medium, campaign })],
      source: [sourceName(source || undefined)],
      campaign: [campaign || '(none)'],
      event: events.map(({ event_name }) => event_name),
      goal: [...valueOfGoal.keys()],
      device: [device || 'unknown'],
    };
    const start = Date.parse(time);
    return [
      { start, day: clock.format(start), views, names, valueOfGoal, isOnePage: new Set(pages).size === 1 },
    ];
  });
}

export function plainFigures(all, { from, to, ...filter }, mainGoal) {
  const counted = (visit) =>
    visit.views.filter((view) => ['page', 'section'].every((by) => !filter[by] || view[by] === filter[by]));
  const visits = all.filter(
    (visit) =>
      visit.day >= from &&
      visit.day <= to &&
      Object.entries(filter).every(([by, name]) => visit.names[by].includes(name)) &&
      (!(filter.page || filter.section) || counted(visit).length > 0),
  );
  const total = (list) => list.reduce((sum, value) => sum + value, 0);
  const engaged = visits
    .map((visit) => total(counted(visit).map(({ engagedMs }) => engagedMs)))
    .filter(Boolean);
  const values = visits.flatMap(({ valueOfGoal }) => valueOfGoal.get(filter.goal ?? mainGoal) ?? []);
  return {
    visits: visits.length,
    views: visits.flatMap(counted).length,
    onePageShare:
      visits.length > 0 ? visits.filter(({ isOnePage }) => isOnePage).length / visits.length : null,
    engagedSeconds: engaged.length > 0 ? Math.round(total(engaged) / engaged.length) / 1000 : null,
    conversions: values.length,
    value: total(values),
  };
}

/** Each row is the totals under one more filter. */
export function plainRows(all, filter, by, mainGoal) {
  const names = filter[by] ? [filter[by]] : new Set(all.flatMap((visit) => visit.names[by]));
  return [...names]
    .map((name) => ({ name, ...plainFigures(all, { ...filter, [by]: name }, mainGoal) }))
    .filter(({ visits }) => visits > 0)
    .sort((a, b) => b.visits - a.visits || b.views - a.views || (a.name < b.name ? -1 : 1));
}
