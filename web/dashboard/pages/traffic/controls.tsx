import type { Site } from '../../../../contract/site/index.js';
import { capitalised } from '../../../../report/format.js';
import { clockAt } from '../../../../support/zones.js';
import { exploreParameters } from '../../../parameters.js';
import { DatePicker, DatesForm, Menu, periodName } from '../../dates.js';
import { FilterChips } from '../../filters.js';
import { sitePath } from '../../layout.js';
import { Heading } from '../../parts.js';
import { type Calendar, includes, neighbour, soFar } from '../../periods.js';
import { comparedPeriod } from './comparison.js';
import { addressOf, COMPARISONS, datedFilter, hrefOf, rewound, type TrafficView } from './view.js';

const COMPARISON_NAMES = { previous: 'the period before', year: 'a year before', none: 'no comparison' };

function ComparisonPicker({ view }: { view: TrafficView }) {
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

function exploreHref(site: Site, view: TrafficView): string {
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

export function Controls({ site, calendar, view }: { site: Site; calendar: Calendar; view: TrafficView }) {
  const start = rewound(view);
  const { period } = view;
  const clock = includes(period, calendar.today) ? `, up to ${clockAt(calendar.now, site.timeZone)}` : '';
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
