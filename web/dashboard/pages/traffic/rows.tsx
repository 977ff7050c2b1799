import type { ComponentChildren } from 'preact';
import {
  COUNTRY_CREDIT,
  type Dimension,
  type TrafficRow,
  type TrafficTable,
} from '../../../../contract/traffic.js';
import { Bar } from '../../../../report/charts/bars.js';
import { count, percent } from '../../../../report/format.js';
import { pageNamer } from '../../../../report/names.js';
import { valueName } from '../../filters.js';
import { type FigureChange, changeOf, type Figure, FIGURES, formatted } from './figures.js';
import type { Shown } from './shown.js';
import { ChangeMark } from './totals.js';
import { hrefOf, PAGE_DIMENSIONS } from './view.js';

export const DIMENSION_NAMES: Record<Dimension, [one: string, many: string]> = {
  page: ['Page', 'Pages'],
  section: ['Section', 'Sections'],
  entry: ['Entry page', 'Entries'],
  exit: ['Exit page', 'Exits'],
  channel: ['Channel', 'Channels'],
  source: ['Source', 'Sources'],
  campaign: ['Campaign', 'Campaigns'],
  event: ['Event', 'Events'],
  goal: ['Goal', 'Goals'],
  device: ['Device', 'Devices'],
  browser: ['Browser', 'Browsers'],
  system: ['System', 'Systems'],
  country: ['Country', 'Countries'],
};

/** Why a table says nothing, if that is so. */
export function whyBlank({ by, rows, rowCount }: TrafficTable, { answer }: Shown): string | undefined {
  if (answer.visits === 0) return 'No visits.';
  if (rowCount === 1 && rows[0].name === 'unknown' && answer.visits === rows[0].visits)
    return `The ${by} of these visits is not known.`;
  if (rowCount > 0) return undefined;
  if (by === 'goal')
    return answer.goal === undefined ? 'No goal is set.' : 'None of these visits reached a goal.';
  return by === 'event' ? 'These visits sent no events.' : 'These visits viewed no page.';
}

/** Gives each row's change in a figure, where the compared period's table says what it was. */
function changeFinder({ comparison }: Shown, by: Dimension, figure: Figure) {
  const table = comparison?.answer?.tables.find((one) => one.by === by);
  if (!table) return undefined;
  const before = new Map(table.rows.map((row) => [row.name, row[figure]]));
  return (row: TrafficRow): FigureChange | undefined => {
    const was = before.get(row.name);
    if (was === 0 && row[figure]) return { text: 'from\u00a00', tone: 'level' };
    if (was !== undefined) return changeOf(figure, row[figure], was);
    return table.rows.length === table.rowCount ? { text: 'new', tone: 'level' } : undefined;
  };
}

interface RowsProps {
  shown: Shown;
  table: TrafficTable;
  /** The columns after the visits and their share. */
  figures: Figure[];
  /** Whose change is shown. */
  changing: Figure;
  /** The visits that fill a bar. */
  widest: number;
  heading?: (figure: Figure) => ComponentChildren;
  sortedBy?: Figure;
}

/** A click on a row keeps the whole page to its visits. A table that is sorted is a whole one, and shows paths too. */
export function Rows({
  shown,
  table: { by, rows },
  figures,
  changing,
  widest,
  heading,
  sortedBy,
}: RowsProps) {
  const { view, answer } = shown;
  const nameOf = PAGE_DIMENSIONS.includes(by)
    ? pageNamer(Object.fromEntries(rows.flatMap(({ name, title }) => (title ? [[name, title]] : []))))
    : (name: string) => valueName(by, name);
  const changeIn = changeFinder(shown, by, changing);
  const hasShare = sortedBy !== undefined || figures.length === 0;
  // A card on a phone has room for two columns of figures.
  const changeClass = hasShare ? 'number' : 'number tc-minor';
  const head = (figure: Figure) => (
    <th class="number" scope="col" aria-sort={figure === sortedBy ? 'descending' : undefined}>
      {heading?.(figure) ?? FIGURES[figure].label}
    </th>
  );
  return (
    <table class="tc-rows">
      <thead>
        <tr>
          <th scope="col">{DIMENSION_NAMES[by][0]}</th>
          {head('visits')}
          {hasShare && (
            <th class="number tc-minor" scope="col">
              Share
            </th>
          )}
          {figures.map(head)}
          {changeIn && (
            <th class={changeClass} scope="col" title={`In ${FIGURES[changing].label.toLowerCase()}`}>
              Change
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            <th scope="row">
              <a
                href={hrefOf(view, { filter: { ...view.filter, [by]: row.name }, table: undefined })}
                title={row.name}
              >
                <Bar share={row.visits / widest}>
                  <bdi>{nameOf(row.name)}</bdi>
                  {sortedBy && PAGE_DIMENSIONS.includes(by) && !nameOf(row.name).includes(row.name) && (
                    <bdi class="tc-under">{row.name}</bdi>
                  )}
                </Bar>
              </a>
            </th>
            <td class="number">{count(row.visits)}</td>
            {hasShare && <td class="number muted tc-minor">{percent(row.visits / answer.visits)}</td>}
            {figures.map((figure) => (
              <td class="number">{formatted(figure, row[figure])}</td>
            ))}
            {changeIn && (
              <td class={changeClass}>
                <ChangeMark change={changeIn(row)} />
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function CountryCredit() {
  return (
    <a class="muted" href={COUNTRY_CREDIT.url}>
      {COUNTRY_CREDIT.text}
    </a>
  );
}
