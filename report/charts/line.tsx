import { scaleLinear } from 'd3-scale';
import { area, line } from 'd3-shape';
import type { VNode } from 'preact';
import { DAY } from '../../support/time.js';
import { date } from '../format.js';
import { across, Legend } from './bars.js';

const WIDTH = 1000;
const MOST_POINTS = 120;
const MOST_DOTS = 15;
const MOST_DAYS = 3650;

interface LineChartProps {
  description: string;
  /** One for each point. */
  labels: string[];
  /** The first is the subject, and a second is its yardstick. Where the subject is undefined, the lines have a gap. */
  series: { name: string; values: (number | undefined)[] }[];
  format: (value: number) => string;
  height?: number;
  caption?: string;
  /** A falling curve far above zero shows nothing on an axis that starts there. */
  fromZero?: boolean;
}

/** So many indexes below `length`, evenly spread and with both ends. */
function spread(length: number, most: number): number[] {
  const size = Math.min(length, most);
  return Array.from({ length: size }, (_, at) => Math.round((at * (length - 1)) / Math.max(1, size - 1)));
}

/** A label and a value for each date from the first of the days to the last. The missing ones are gaps. */
export function dailyPoints<Day extends { day: string }>(
  days: readonly Day[],
  valueOf: (day: Day) => number,
): { labels: string[]; values: (number | undefined)[] } {
  const byTime = new Map(days.map((day) => [Date.parse(day.day), valueOf(day)]));
  const last = Math.max(...byTime.keys());
  const first = Math.min(...[...byTime.keys()].filter((time) => time > last - MOST_DAYS * DAY));
  const times = Array.from({ length: (last - first) / DAY + 1 }, (_, day) => first + day * DAY);
  const style = times.length > 365 ? 'medium' : 'short';
  return {
    labels: times.map((time) => date(new Date(time).toISOString(), style)),
    values: times.map((time) => byTime.get(time)),
  };
}

/** The points to draw, in runs that have no gap. */
function runsOf(values: (number | undefined)[]): number[][] {
  const known = values.flatMap((value, point) => (value === undefined ? [] : [point]));
  const runs: number[][] = [];
  let previous = -1;
  for (const at of spread(known.length, MOST_POINTS)) {
    if (previous < 0 || known[at] - known[previous] > at - previous) runs.push([]);
    runs[runs.length - 1].push(known[at]);
    previous = at;
  }
  return runs;
}

export function LineChart({
  description,
  labels,
  series,
  format,
  height = 130,
  caption,
  fromZero = true,
}: LineChartProps): VNode {
  const runs = runsOf(series[0].values);
  const points = runs.flat();
  // A point between two gaps has no line to show it.
  const dotted = new Set(runs.filter((run) => run.length === 1 || points.length <= MOST_DOTS).flat());
  const all = series.flatMap(({ values }) => points.map((point) => values[point]!));
  const [low, high] = [fromZero ? 0 : Math.min(...all), Math.max(...all)];
  const y = scaleLinear([low, high > low ? high : low + 1], [height, 0]).nice(3);
  const isWhole = all.every(Number.isInteger);
  const x = (point: number): number => point / Math.max(1, labels.length - 1);
  const toneOf = (index: number): string => (index === 0 ? 'mark' : 'neutral');
  const placeOf = (point: number, value: number): [number, number] => [
    Math.round(WIDTH * x(point)),
    Math.round(10 * y(value)) / 10,
  ];
  const pathOf = (
    values: (number | undefined)[],
    shape: (places: [number, number][]) => string | null,
  ): string => runs.map((run) => shape(run.map((point) => placeOf(point, values[point]!)))).join('');
  // On a short axis, labels that are not evenly spaced would show it.
  const ticks = spread(
    labels.length,
    labels.length > 12 ? 4 : ([4, 3].find((most) => (labels.length - 1) % (most - 1) === 0) ?? 2),
  );
  return (
    <div class="chart">
      {caption && <p class="caption muted">{caption}</p>}
      <svg role="img" aria-label={description} height={height + 22}>
        {y
          .ticks(3)
          .filter((tick) => !isWhole || Number.isInteger(tick))
          .map((tick) => (
            <>
              <line class="rule" x2="100%" y1={y(tick)} y2={y(tick)} />
              <text x="-8" y={y(tick)} dy="4" text-anchor="end">
                {format(tick)}
              </text>
            </>
          ))}
        <svg viewBox={`0 0 ${WIDTH} ${height}`} height={height} preserveAspectRatio="none">
          {series.length === 1 && (
            <path
              class="wash"
              d={pathOf(
                series[0].values,
                area()
                  .y0(height)
                  .y1(([, top]) => top),
              )}
            />
          )}
          {series.map(({ values }, index) => (
            <path class={`curve ${toneOf(index)}`} d={pathOf(values, line())} />
          ))}
        </svg>
        {ticks.map((point) => (
          <text
            x={across(x(point))}
            y={height + 18}
            text-anchor={point === 0 ? 'start' : point === labels.length - 1 ? 'end' : 'middle'}
          >
            {labels[point]}
          </text>
        ))}
        {points.map((point) => (
          <g class={dotted.has(point) ? 'point dotted' : 'point'}>
            <title>{`${labels[point]}: ${series.map(({ name, values }) => `${name} ${format(values[point]!)}`).join(', ')}`}</title>
            <line x1={across(x(point))} x2={across(x(point))} y2={height} />
            {series.map(({ values }, index) => (
              <circle class={toneOf(index)} cx={across(x(point))} cy={y(values[point]!).toFixed(1)} r="3" />
            ))}
          </g>
        ))}
      </svg>
      {series.length > 1 && <Legend entries={series.map(({ name }, index) => [toneOf(index), name])} />}
    </div>
  );
}
