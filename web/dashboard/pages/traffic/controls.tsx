import type { Site } from '../../../../contract/site/index.js';
import { date, plural } from '../../../../report/format.js';
import { wallTime } from '../../../../support/zones.js';
import { DatePicker, DatesForm, Menu, periodName } from '../../dates.js';
import { FilterChips } from '../../filters.js';
import { Heading } from '../../parts.js';
import { type Calendar, daysIn, includes, neighbour } from '../../periods.js';
import { comparedPeriod } from './comparison.js';
import type { Shown } from './shown.js';
import { addressOf, COMPARISONS, hrefOf, rewound, type View } from './view.js';

const COMPARISON_NAMES = { previous: 'The period before', year: 'A year before', none: 'No comparison' };

export const clockOf = (time: number, timeZone: string): string =>
  new Date(wallTime(time, timeZone)).toISOString().slice(11, 16);

function ComparisonPicker({ view }: { view: View }) {
  const { compare } = view;
  const name =
    typeof compare === 'string'
      ? COMPARISON_NAMES[compare].replace(/^./, (first) => first.toLowerCase())
      : periodName(compare);
  return (
    <Menu
      label={compare === 'none' ? COMPARISON_NAMES.none : `Against ${name}`}
      choices={COMPARISONS.map((one) => ({
        label: COMPARISON_NAMES[one],
        href: hrefOf(view, { compare: one }),
        isChosen: one === compare,
      }))}
    >
      <DatesForm
        address={addressOf(view)}
        period={comparedPeriod(view) ?? neighbour(view.period, -1)}
        names={['compare-from', 'compare-to', 'compare']}
        action="Compare with these dates"
      />
    </Menu>
  );
}

export function Controls({ site, calendar, view }: { site: Site; calendar: Calendar; view: View }) {
  const start = rewound(view);
  const { period } = view;
  const isRunning = includes(period, calendar.today);
  const dates = periodName(isRunning ? { from: period.from, to: calendar.today } : period);
  const clock = isRunning ? `, up to ${clockOf(calendar.now, site.timeZone)}` : '';
  return (
    <>
      <Heading title="Traffic" lead={`${dates}${clock} · ${site.timeZone.replaceAll('_', ' ')}`}>
        <div class="tc-pickers">
          <DatePicker address={addressOf(start)} period={period} calendar={calendar} />
          <ComparisonPicker view={start} />
        </div>
      </Heading>
      <FilterChips filter={view.filter} hrefOf={(filter) => hrefOf(start, { filter })} />
    </>
  );
}

/** What the changes are measured against, or why there are none. */
export function comparisonNote({ site, calendar, view, comparison }: Shown): string | undefined {
  if (!comparison || (view.period.preset === 'all' && view.compare === 'previous')) return undefined;
  const { period, isCut, answer } = comparison;
  const { from: firstDay } = calendar.recorded!;
  if (!answer)
    return period.from < firstDay || view.period.from < firstDay
      ? `No change from ${periodName(period)} is shown, since the records begin on ${date(firstDay, 'medium')}.`
      : `No change from ${periodName(period)} is shown, since that time has not yet passed.`;
  if (isCut)
    return `Changes are from ${periodName(period)}, up to ${clockOf(calendar.now, site.timeZone)} too.`;
  const [own, other] = [
    { from: view.period.from, to: [view.period.to, calendar.today].sort()[0] },
    period,
  ].map(daysIn);
  return `Changes are from ${periodName(period)}${own === other ? '' : `, which has ${plural(other, 'day')} against ${own}`}.`;
}
