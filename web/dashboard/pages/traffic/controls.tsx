import type { Site } from '../../../../contract/site/index.js';
import { capitalised, count, plural } from '../../../../report/format.js';
import { wallTime } from '../../../../support/zones.js';
import { exploreParameters } from '../../../parameters.js';
import { DatePicker, DatesForm, Menu, periodName } from '../../dates.js';
import { FilterChips } from '../../filters.js';
import { sitePath } from '../../layout.js';
import { Heading } from '../../parts.js';
import { type Calendar, covers, daysIn, includes, knownPeriod, neighbour, soFar } from '../../periods.js';
import { comparedPeriod } from './comparison.js';
import type { Shown } from './shown.js';
import { addressOf, COMPARISONS, datedFilter, hrefOf, rewound, type View } from './view.js';

const COMPARISON_NAMES = { previous: 'the period before', year: 'a year before', none: 'no comparison' };

export const clockOf = (time: number, timeZone: string): string =>
  new Date(wallTime(time, timeZone)).toISOString().slice(11, 16);

function ComparisonPicker({ view }: { view: View }) {
  const { compare } = view;
  const name = typeof compare === 'string' ? COMPARISON_NAMES[compare] : periodName(compare);
  return (
    <Menu
      label={compare === 'none' ? capitalised(name) : `Against ${name}`}
      choices={COMPARISONS.map((one) => ({
        label: capitalised(COMPARISON_NAMES[one]),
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

function exploreHref(site: Site, view: View): string {
  const { page, entry, exit } = view.filter;
  const start = page ?? entry ?? exit;
  const parameters = exploreParameters({
    filter: datedFilter(view),
    chosen: start === undefined || start.includes('*') ? [] : [start],
    direction: exit && !page && !entry ? 'backward' : 'forward',
    sections: [],
    rows: [],
  });
  return sitePath(site, `/explore?${parameters}`);
}

export function Controls({ site, calendar, view }: { site: Site; calendar: Calendar; view: View }) {
  const start = rewound(view);
  const { period } = view;
  const clock = includes(period, calendar.today) ? `, up to ${clockOf(calendar.now, site.timeZone)}` : '';
  const lead = (
    <>
      {periodName(soFar(period, calendar))}
      {clock} · {site.timeZone.replaceAll('_', ' ')} ·{' '}
      <a class="tc-nowrap" href={exploreHref(site, view)}>
        Explore the paths
      </a>
    </>
  );
  return (
    <>
      <Heading title="Traffic" lead={lead}>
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
  const [known, own] = [knownPeriod(calendar), soFar(view.period, calendar)];
  if (!answer)
    return covers(known, period) && covers(known, own)
      ? `No changes are shown, since ${periodName(period)} is not over.`
      : `No changes from ${periodName(period)} are shown, since the records cover only ${periodName(known)}.`;
  const cut = isCut ? `, up to ${clockOf(calendar.now, site.timeZone)} too` : '';
  const length =
    daysIn(own) === daysIn(period)
      ? ''
      : `, which has ${plural(daysIn(period), 'day')} against ${count(daysIn(own))}`;
  const start =
    period.from === known.from ? ' The records begin on its first day, which may be incomplete.' : '';
  return `Changes are from ${periodName(period)}${cut}${length}.${start}`;
}
