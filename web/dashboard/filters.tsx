import { type Behaviour, FILTER_NAMES, type VisitFilter } from '../../contract/filter.js';
import { capitalised } from '../../report/format.js';
import { clipped } from '../../report/names.js';

/** The date picker shows the dates, and `funnel` only says which goal is meant. */
const UNCHIPPED = ['from', 'to', 'funnel'] as const;

type Chipped = Exclude<(typeof FILTER_NAMES)[number], (typeof UNCHIPPED)[number]>;

const CHIPPED = FILTER_NAMES.filter((name): name is Chipped => !UNCHIPPED.some((one) => one === name));

const LABELS: Partial<Record<Chipped, string>> = { entry: 'Entry page', exit: 'Exit page', goal: 'Reached' };

const DID: Record<Behaviour, (at: string[]) => string> = {
  'went-on': () => 'saw two or more pages',
  route: (pages) => `took the route ${pages.join(' → ')}`,
  detour: ([from, to]) => `hurried from ${from} through other pages to ${to}`,
  'long-way': ([from, to]) => `went from ${from} to ${to} by way of other pages`,
  'turned-back': ([from, to]) => `turned back from ${to} to ${from}`,
  'clicked-to': ([page]) => `clicked through to ${page}`,
  'dead-end': ([page]) => `clicked through to ${page} and left`,
  missing: ([page]) => `met the missing page ${page}`,
  'broken-link': ([page, from]) => `followed a link${from ? ` on ${from}` : ''} to the missing page ${page}`,
  'missing-unlinked': ([page]) => `met the missing page ${page} by no known link`,
  step: ([step]) => `took the step ${step}`,
  lost: ([step]) => `took the step ${step} and no later one`,
  'came-along': ([step]) => `came along to the step ${step}`,
  stalled: ([step]) => `came along to the step ${step} and got no further`,
  'on-the-way': ([page, from]) => `clicked${from ? ` from ${from}` : ''} to ${page}`,
  'left-on-the-way': ([page, from]) => `clicked${from ? ` from ${from}` : ''} to ${page} and left`,
};

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });

/** What to call one value of a filter. */
export function valueName(name: Chipped, value: string): string {
  if (name === 'country' && /^[A-Z]{2}$/.test(value)) return COUNTRIES.of(value)!;
  if (value === '(none)' && name === 'section') return 'Outside the sections';
  if (value === '(none)' && name === 'campaign') return 'No campaign';
  return name === 'channel' || name === 'device' || value === 'unknown' ? capitalised(value) : value;
}

/** Whether it leaves out any of the visits of its dates. */
export const narrows = (filter: VisitFilter): boolean =>
  Boolean(filter.did) || CHIPPED.some((name) => filter[name]);

interface ChipsProps {
  filter: VisitFilter;
  /** The same view under another filter. */
  hrefOf: (filter: VisitFilter) => string;
  /** For values that are ids, such as a group's. */
  names?: Partial<Record<Chipped, string>>;
}

/** A chip for each part of the filter. A click on it takes that part off. */
export function FilterChips({ filter, hrefOf, names = {} }: ChipsProps) {
  if (!narrows(filter)) return null;
  const { did, at = [], funnel, from, to } = filter;
  const chips = CHIPPED.filter((name) => filter[name]).map((name): [string, string, VisitFilter] => [
    LABELS[name] ?? capitalised(name),
    names[name] ?? valueName(name, filter[name]!),
    { ...filter, [name]: undefined },
  ]);
  if (did) {
    const words = `${DID[did](at.map(clipped))}${funnel ? `, with “${funnel}” ahead` : ''}`;
    chips.push(['Visits that', words, { ...filter, did: undefined, at: undefined }]);
  }
  return (
    <ul class="tc-chips" aria-label="Filters">
      {chips.map(([label, value, without]) => (
        <li>
          <a class="tc-filter" href={hrefOf(without)}>
            <span class="tc-hidden">Remove the filter: </span>
            {label} <bdi>{value}</bdi>
          </a>
        </li>
      ))}
      {chips.length > 1 && (
        <li>
          <a href={hrefOf({ from, to, funnel })}>Clear all</a>
        </li>
      )}
    </ul>
  );
}
