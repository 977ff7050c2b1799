import type { Outlook } from '../../../../contract/outlook.js';
import { LONGEST_SERIES } from '../../../../contract/traffic.js';
import { count, date } from '../../../../report/format.js';
import { periodName } from '../../dates.js';
import { narrows } from '../../filters.js';
import { OwnerOnly, sitePath } from '../../layout.js';
import { daysIn } from '../../periods.js';
import { Chart } from './chart.js';
import { comparedPeriod } from './comparison.js';
import { comparisonNote } from './notes.js';
import { FIGURES, whyUnknown } from './figures.js';
import { csvHref, type Shown } from './shown.js';
import { type ChartSlot, slotsOf } from './slots.js';
import { TodaysLine, Totals } from './totals.js';
import { hrefOf, MOST_DAYS_BY_HOUR, unitOf } from './view.js';

/** In place of a chart that would be empty. */
function Absence({ shown: { site, view, answer, calendar } }: { shown: Shown }) {
  const { figure, period, filter } = view;
  const recorded = calendar.recorded!;
  if (!answer.series)
    return <>A chart holds up to {count(LONGEST_SERIES.day)} days. Choose closer dates to see one.</>;
  if (period.from > calendar.today) return <>These dates are still to come.</>;
  if (answer.visits === 0 && narrows(filter))
    return (
      <>
        No visit of these dates passes the filters. <a href={hrefOf(view, { filter: {} })}>Take them off</a>
      </>
    );
  if (answer.visits === 0)
    return (
      <>
        No visit was recorded on these dates.{' '}
        {period.from > recorded.to && `The latest came on ${date(recorded.to, 'medium')}. `}
        <a href={hrefOf(view, { period: { ...recorded, preset: 'all' } })}>Show all time</a>
      </>
    );
  if (figure === 'engagedSeconds')
    return <>Only the tracker measures engaged time, and it has none for these visits.</>;
  if (answer.goal !== undefined) return <>These conversions came with no value. An event can carry one.</>;
  return (
    <>
      Conversions and their value need a goal.{' '}
      <OwnerOnly>
        <a href={sitePath(site, '/settings')}>Set one</a>
      </OwnerOnly>
    </>
  );
}

function Legend({ shown: { view, answer }, slots }: { shown: Shown; slots: ChartSlot[] }) {
  const isGoal = view.figure === 'conversions' || view.figure === 'value';
  return (
    <ul class="tc-legend">
      <li>
        {FIGURES[view.figure].label}
        {isGoal && <bdi>: {answer.goal}</bdi>}
      </li>
      {slots.some(({ time, value }) => time === 'running' && value !== null) && (
        <li class="tc-unfinished">So far</li>
      )}
      {slots.some(({ compared }) => typeof compared?.value === 'number') && (
        <li class="tc-compared">{periodName(comparedPeriod(view)!)}</li>
      )}
      {slots.some(({ range }) => range) && (
        <li class="tc-band">Forecast range, meant to hold 8 times in 10</li>
      )}
    </ul>
  );
}

/** The six totals, and the chart of the chosen one. */
export function Trend({ shown, outlook }: { shown: Shown; outlook?: Outlook }) {
  const { site, view, answer } = shown;
  const [slots, unit, days] = [slotsOf(shown, outlook), unitOf(view), daysIn(view.period)];
  // Beside a forecast or an earlier period, a flat line at zero is news.
  const hasNews =
    answer.visits > 0 ||
    slots.some(({ value, range, compared }) => value === 0 && (range ?? compared?.value));
  const isDrawn = slots.length > 0 && hasNews && !whyUnknown(answer, view.figure);
  const note = comparisonNote(shown);
  return (
    <section class="card tc-trend" aria-label="Totals">
      <Totals shown={shown} />
      {isDrawn && (
        <div class="tc-chart-top">
          <Legend shown={shown} slots={slots} />
          {days <= MOST_DAYS_BY_HOUR && (
            <nav class="tc-choices" aria-label="The chart's unit">
              {(['day', 'hour'] as const).map((series) => (
                <a href={hrefOf(view, { series })} aria-current={series === unit || undefined}>
                  By {series}
                </a>
              ))}
            </nav>
          )}
        </div>
      )}
      {isDrawn && (
        <Chart
          slots={slots}
          figure={view.figure}
          hrefOfDay={days > 1 ? (period) => hrefOf(view, { period, series: undefined }) : undefined}
        />
      )}
      {(!isDrawn || answer.visits === 0) && (
        <p class={isDrawn ? 'notice' : 'tc-nothing'}>
          <Absence shown={shown} />
        </p>
      )}
      {outlook?.today && (
        <TodaysLine
          {...outlook.today}
          conversions={outlook.goal === answer.goal ? outlook.today.conversions : undefined}
          site={site}
        />
      )}
      <p class="tc-foot">
        <span class="muted">{note}</span>
        {isDrawn && (
          <a href={csvHref(shown, { series: unit })} aria-label="CSV of the chart">
            CSV
          </a>
        )}
      </p>
    </section>
  );
}
