// The date picker, and how it reads and writes an address: `period=7-days`, or `from` and `to`.
import type { ComponentChildren } from 'preact';
import type { Site } from '../../contract/site/index.js';
import { dateRange } from '../../report/format.js';
import type { Database } from '../../store/database.js';
import { earliestStart, newestStarts } from '../../store/sessions/window.js';
import { UserError } from '../../support/errors.js';
import { MINUTE } from '../../support/time.js';
import { oneOf, visitFilter } from '../filter-parameters.js';
import { field } from '../http.js';
import { Carried, hrefWith } from './address.js';
import { Input } from './forms.js';
import {
  type Calendar,
  calendarAt,
  type ChosenPeriod,
  neighbour,
  openingPeriod,
  type DateSpan,
  type Preset,
  presetPeriod,
  PRESETS,
} from './periods.js';

const PRESET_NAMES = Object.keys(PRESETS) as Preset[];
const [EARLIEST, LATEST] = ['1970-01-01', '2999-12-31'];

export async function calendarOf(database: Database, site: Site): Promise<Calendar> {
  const now = Date.now();
  const [first, [latest]] = await Promise.all([
    earliestStart(database, site.name),
    // Another collector's clock may be a little ahead.
    newestStarts(database, site.name, now + MINUTE, 1),
  ]);
  return calendarAt(now, site.timeZone, first, latest);
}

/** Two dates as somebody typed them, in either order. */
export function periodBetween(site: Site, ...days: [string, string]): DateSpan {
  for (const day of days) {
    visitFilter(site, { from: day });
    if (day < EARLIEST || day > LATEST) throw new UserError(`Give dates from ${EARLIEST} to ${LATEST}.`);
  }
  const [from, to] = days.toSorted();
  return { from, to };
}

/** An open end runs from the first visit, or up to today. */
export function chosenPeriod(site: Site, query: unknown, calendar: Calendar): ChosenPeriod {
  const [from, to] = [field(query, 'from'), field(query, 'to')];
  const { today, recorded } = calendar;
  if (from || to)
    return periodBetween(site, from || (recorded && recorded.from < to ? recorded.from : to), to || today);
  return field(query, 'period')
    ? presetPeriod(oneOf(query, 'period', PRESET_NAMES), calendar)
    : openingPeriod(calendar);
}

/** The inverse of `chosenPeriod`. */
export const periodParameters = ({ preset, from, to }: ChosenPeriod): Record<string, string | undefined> => ({
  period: preset,
  from: preset ? undefined : from,
  to: preset ? undefined : to,
});

export const periodName = ({ from, to }: DateSpan): string => dateRange(from, to, 'UTC');

interface MenuProps {
  label: string;
  choices: { label: string; href: string; isChosen: boolean }[];
  children: ComponentChildren;
}

/** Links, and a form for what they do not offer. */
export function Menu({ label, choices, children }: MenuProps) {
  return (
    <details class="tc-menu" name="menu">
      <summary class="tc-button tc-quiet">{label}</summary>
      <div class="card">
        <ul>
          {choices.map((choice) => (
            <li>
              <a href={choice.href} aria-current={choice.isChosen || undefined}>
                {choice.label}
              </a>
            </li>
          ))}
        </ul>
        {children}
      </div>
    </details>
  );
}

interface DatesFormProps {
  address: URLSearchParams;
  period: DateSpan;
  /** The names of its two fields, and then of any parameters that they replace. */
  names: string[];
  action: string;
}

export function DatesForm({ address, period, names, action }: DatesFormProps) {
  // With autocomplete, Back would bring back dates that the page does not show.
  return (
    <form autocomplete="off">
      <Carried address={address} except={names} />
      <Input type="date" name={names[0]} label="From" value={period.from} required />
      <Input type="date" name={names[1]} label="To" value={period.to} required />
      <button class="tc-button">{action}</button>
    </form>
  );
}

function Arrow({ label, href, path }: { label: string; href?: string; path: string }) {
  return (
    <a
      class="tc-button tc-quiet tc-arrow"
      href={href}
      role="link"
      aria-label={label}
      aria-disabled={!href || undefined}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={path} />
      </svg>
    </a>
  );
}

/** `address` is the page's whole view, of which this changes only the dates. */
export function DatePicker(props: { address: URLSearchParams; period: ChosenPeriod; calendar: Calendar }) {
  const { address, period, calendar } = props;
  const presets = PRESET_NAMES.map((preset) => presetPeriod(preset, calendar));
  const hrefTo = (chosen: ChosenPeriod) => hrefWith(address, periodParameters(chosen));
  const step = (direction: -1 | 1) => {
    const next = neighbour(period, direction);
    return hrefTo(presets.find(({ from, to }) => from === next.from && to === next.to) ?? next);
  };
  const hasEarlier = period.from > (calendar.recorded?.from ?? calendar.today);
  return (
    <div class="tc-dates" role="group" aria-label="Dates">
      <Arrow label="Earlier" href={hasEarlier ? step(-1) : undefined} path="m10 3-5 5 5 5" />
      <Menu
        label={period.preset ? PRESETS[period.preset][0] : periodName(period)}
        choices={presets.map((one) => ({
          label: PRESETS[one.preset!][0],
          href: hrefTo(one),
          isChosen: one.preset === period.preset,
        }))}
      >
        <DatesForm
          address={address}
          period={period}
          names={['from', 'to', 'period']}
          action="Show these dates"
        />
      </Menu>
      <Arrow label="Later" href={period.to < calendar.today ? step(1) : undefined} path="m6 3 5 5-5 5" />
    </div>
  );
}
