import { scaleLinear } from 'd3-scale';
import { area, line } from 'd3-shape';
import type { VNode } from 'preact';
import { across, Legend } from './bars.js';

const WIDTH = 1000;
const MOST_POINTS = 120;
const MOST_DOTS = 15;

interface LineChartProps {
  description: string;
  /** One for each point. */
  labels: string[];
  /** The first is the subject, and a second is its yardstick. */
  series: { name: string; values: number[] }[];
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

export function LineChart({
  description,
  labels,
  series,
  format,
  height = 130,
  caption,
  fromZero = true,
}: LineChartProps): VNode {
  const points = spread(labels.length, MOST_POINTS);
  const all = series.flatMap(({ values }) => points.map((point) => values[point]));
  const [low, high] = [fromZero ? 0 : Math.min(...all), Math.max(...all)];
  const y = scaleLinear([low, high > low ? high : low + 1], [height, 0]).nice(3);
  const isWhole = all.every(Number.isInteger);
  const x = (point: number): number => point / Math.max(1, labels.length - 1);
  const toneOf = (index: number): string => (index === 0 ? 'mark' : 'neutral');
  const curve = (values: number[]): [number, number][] =>
    points.map((point) => [Math.round(WIDTH * x(point)), Math.round(10 * y(values[point])) / 10]);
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
              d={
                area()
                  .y0(height)
                  .y1(([, top]) => top)(curve(series[0].values)) ?? ''
              }
            />
          )}
          {series.map(({ values }, index) => (
            <path class={`curve ${toneOf(index)}`} d={line()(curve(values)) ?? ''} />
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
          <g class={points.length <= MOST_DOTS ? 'point dotted' : 'point'}>
            <title>{`${labels[point]}: ${series.map(({ name, values }) => `${name} ${format(values[point])}`).join(', ')}`}</title>
            <line x1={across(x(point))} x2={across(x(point))} y2={height} />
            {series.map(({ values }, index) => (
              <circle class={toneOf(index)} cx={across(x(point))} cy={y(values[point]).toFixed(1)} r="3" />
            ))}
          </g>
        ))}
      </svg>
      {series.length > 1 && <Legend entries={series.map(({ name }, index) => [toneOf(index), name])} />}
    </div>
  );
}
