import { scaleLinear } from 'd3-scale';
import { area, line } from 'd3-shape';
import { between, count, date } from '../../../../report/format.js';
import type { DateSpan } from '../../periods.js';
import { type Figure, FIGURES, formatted } from './figures.js';
import type { ChartSlot } from './slots.js';

const [WIDTH, HEIGHT] = [1000, 220];
const MOST_LABELS = 8;
/** With more, the Tab key would take too long to get past the chart. */
const MOST_TAB_STOPS = 50;
const MOST_UNDER_BOLD_LINE = 120;
const STEPS = { day: [1, 2, 3, 7, 14], hour: [3, 6, 12, 24, 48, 96] };

type Scale = (value: number) => number;

interface ChartProps {
  slots: ChartSlot[];
  figure: Figure;
  /** The view of one day, unless that is what it shows. */
  hrefOfDay?: (day: DateSpan) => string;
}

const dayOf = (name: string): string => name.slice(0, 10);
const hourOf = (name: string): string => name.slice(11, 16);
const fullName = (name: string): string =>
  `${date(dayOf(name), 'day')} ${name.slice(0, 4)}${hourOf(name) && `, ${hourOf(name)}`}`;

/** The slots that the axis names, with their names. Long periods are named by months. */
function axisLabels(slots: ChartSlot[]): [index: number, label: string][] {
  const all = slots.map(({ name }, index): [number, string] => [index, name]);
  const isHourly = hourOf(slots[0].name) !== '';
  const step = STEPS[isHourly ? 'hour' : 'day'].find((size) => slots.length <= size * MOST_LABELS);
  const thinned = (some: typeof all, every = Math.ceil(some.length / MOST_LABELS)) =>
    some.filter((_, index) => index % every === 0);
  if (!step)
    return thinned(all.filter(([, name]) => name.endsWith('-01'))).map(([index, name]) => [
      index,
      date(name, 'medium').slice(2),
    ]);
  const named =
    isHourly && step >= 24
      ? thinned(all.filter(([, name]) => hourOf(name) === hourOf(slots[0].name)))
      : thinned(all, step);
  return named.map(([index, name]) => [
    index,
    isHourly && step < 24 && (step === 3 || hourOf(name) !== '00:00')
      ? hourOf(name)
      : date(dayOf(name), 'short'),
  ]);
}

function scaleOf(slots: ChartSlot[], figure: Figure) {
  const values = slots.flatMap(({ value, compared, range }) => [
    value ?? 0,
    compared?.value ?? 0,
    range?.high ?? 0,
  ]);
  const top = figure === 'onePageShare' ? 1 : Math.max(1, ...values);
  const y = scaleLinear([Math.min(0, ...values), top], [HEIGHT, 0]).nice(4);
  return { y, ticks: y.ticks(4).filter((tick) => figure === 'onePageShare' || Number.isInteger(tick)) };
}

function Curves({ slots, y }: { slots: ChartSlot[]; y: Scale }) {
  const x = (_: ChartSlot, index: number) => (WIDTH * (index + 0.5)) / slots.length;
  const curve = (valueOf: (slot: ChartSlot, index: number) => number | null | undefined) =>
    line(x, (slot, index) => y(valueOf(slot, index)!))
      .defined((slot, index) => typeof valueOf(slot, index) === 'number')
      .digits(1)(slots) ?? undefined;
  const half = WIDTH / slots.length / 2;
  // At each of its ends the band fills the slot, so that a lone range shows too.
  const edges = slots.flatMap((slot, index) =>
    [!slots[index - 1]?.range && -half, 0, !slots[index + 1]?.range && half].flatMap((shift) =>
      shift === false ? [] : [{ at: x(slot, index) + shift, range: slot.range }],
    ),
  );
  const band = area<(typeof edges)[number]>(
    ({ at }) => at,
    ({ range }) => y(range!.low),
    ({ range }) => y(range!.high),
  )
    .defined(({ range }) => range !== undefined)
    .digits(1);
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} height={HEIGHT} preserveAspectRatio="none">
      <path class="tc-band" d={band(edges) ?? undefined} />
      <path class="tc-curve tc-compared" d={curve(({ compared }) => compared?.value)} />
      <path
        class="tc-curve tc-expected"
        d={curve(({ time, range }) => (time === 'past' ? null : range?.expected))}
      />
      <path class="tc-curve" d={curve(({ time, value }) => (time === 'past' ? value : null))} />
      <path
        class="tc-curve tc-unfinished"
        d={curve(({ time, value }, index) =>
          time === 'running' || slots[index + 1]?.time === 'running' ? value : null,
        )}
      />
    </svg>
  );
}

function Reading({ slot, figure, href }: { slot: ChartSlot; figure: Figure; href?: string }) {
  const { name, time, value, compared, range } = slot;
  const other = time === 'running' ? compared?.soFar : compared?.value;
  const whole = time === 'running' ? `, whole ${hourOf(name) ? 'hour' : 'day'}` : '';
  const rows = [
    time !== 'coming' && [
      `${FIGURES[figure].label}${time === 'running' ? ' so far' : ''}`,
      formatted(figure, value),
    ],
    range && [`Forecast${whole}`, between(range, count)],
    typeof other === 'number' && [
      `${fullName(compared!.name)}${time === 'running' ? ', by then' : ''}`,
      formatted(figure, other),
    ],
  ];
  return (
    <div class="tc-reading">
      <b>{fullName(name)}</b>
      {rows.map(
        (row) =>
          row && (
            <p>
              {row[0]} <b>{row[1]}</b>
            </p>
          ),
      )}
      {href && value !== null && (
        <a href={href} tabIndex={-1}>
          Open this day
        </a>
      )}
    </div>
  );
}

/** The curves stretch with the page. Over them lies a column for each slot, which shows its values on hover or focus. */
export function Chart({ slots, figure, hrefOfDay }: ChartProps) {
  const { y, ticks } = scaleOf(slots, figure);
  const across = (index: number) => `${((100 * index) / slots.length).toFixed(2)}%`;
  const firstComing = slots.findIndex(({ time }) => time === 'coming');
  const hasValue = (index: number) => typeof slots[index]?.value === 'number';
  return (
    <div
      class={slots.length > MOST_UNDER_BOLD_LINE ? 'tc-chart tc-dense' : 'tc-chart'}
      role="group"
      aria-label={`${FIGURES[figure].label} over time`}
    >
      <svg height={HEIGHT + 24} aria-hidden="true">
        {firstComing >= 0 && (
          <rect
            class="tc-coming"
            x={across(firstComing)}
            width={across(slots.length - firstComing)}
            height={HEIGHT}
          />
        )}
        {ticks.map((tick) => (
          <>
            <line x2="100%" y1={y(tick)} y2={y(tick)} />
            <text x="-8" y={y(tick)} dy="4" text-anchor="end">
              {FIGURES[figure].brief(tick)}
            </text>
          </>
        ))}
        <Curves slots={slots} y={y} />
        <g class={slots.length > 4 ? 'tc-axis' : undefined} text-anchor="middle">
          {axisLabels(slots).map(([index, label]) => (
            <text x={across(index + 0.5)} y={HEIGHT + 19}>
              {label}
            </text>
          ))}
        </g>
      </svg>
      <div class="tc-slots">
        {slots.map((slot, index) => {
          const day = dayOf(slot.name);
          const isAlone = !hasValue(index - 1) && !hasValue(index + 1);
          return (
            <div
              class={`tc-${slot.time}${index < slots.length / 2 ? '' : ' tc-late'}${isAlone ? ' tc-alone' : ''}`}
              tabIndex={slots.length <= MOST_TAB_STOPS ? 0 : -1}
            >
              {slot.value !== null && (
                <svg aria-hidden="true">
                  <circle cx="50%" cy={y(slot.value).toFixed(1)} r="4" />
                </svg>
              )}
              <Reading slot={slot} figure={figure} href={hrefOfDay?.({ from: day, to: day })} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
