import type { Outlook } from '../../../../contract/outlook.js';
import type { Range } from '../../../../contract/report/index.js';
import type { TrafficPoint } from '../../../../contract/traffic.js';
import { includes, knownPeriod } from '../../periods.js';
import { whyUnknown } from './figures.js';
import type { Shown } from './shown.js';

/** One day or hour of the chart. A value is null where it is not known. */
export interface ChartSlot {
  /** As a traffic point's. */
  name: string;
  time: 'past' | 'running' | 'coming';
  value: number | null;
  /** `soFar` is the part of it that matches a running slot. */
  compared?: { name: string; value: number | null; soFar?: number | null };
  range?: Range;
}

/** The period's points, beside the compared ones in their order, and the forecast's by name. */
export function slotsOf({ calendar, view, answer, comparison }: Shown, outlook?: Outlook): ChartSlot[] {
  const { now, today } = calendar;
  const known = knownPeriod(calendar);
  const { figure } = view;
  const valueOf = (point?: TrafficPoint) =>
    point && point.start <= now && includes(known, point.name.slice(0, 10)) ? point[figure] : null;
  const isForecast = figure === 'visits' || (figure === 'conversions' && outlook?.goal === answer.goal);
  const forecast = isForecast ? (outlook?.series.filter((point) => point[figure]) ?? []) : [];
  const ranges = new Map(forecast.map((point) => [point.name, isForecast ? point[figure] : undefined]));
  const own = answer.series ?? [];
  const running = view.period.to >= today ? own.findLastIndex(({ start }) => start <= now) : -1;
  const isComparable =
    !comparison?.answer || comparison.answer.visits === 0 || !whyUnknown(comparison.answer, figure);
  const slots = own.map(({ name, start }, index): ChartSlot => {
    const other = isComparable ? comparison?.series?.[index] : undefined;
    const soFar = index === running ? valueOf(comparison?.answer?.series?.[index]) : undefined;
    return {
      name,
      time: index === running ? 'running' : start > now ? 'coming' : 'past',
      value: valueOf(own[index]),
      compared: other && { name: other.name, value: valueOf(other), soFar },
      range: ranges.get(name),
    };
  });
  const lastStart = own.at(-1)?.start ?? Infinity;
  for (const { name, start } of forecast)
    if (start > lastStart) slots.push({ name, time: 'coming', value: null, range: ranges.get(name) });
  // The rest of today has its place, but empty days to come would only squeeze the others.
  const isEmpty = ({ name, range }: ChartSlot) => !range && name.slice(0, 10) > today;
  const end = slots.findLastIndex((slot) => !isEmpty(slot)) + 1;
  return slots.slice(0, end);
}
