import type { TableQuery } from '../../../../contract/traffic.js';
import { count } from '../../../../report/format.js';
import { Carried } from '../../address.js';
import { CardTop, tabsWith } from './cards.js';
import { comparisonNote } from './notes.js';
import { FIGURE_NAMES, FIGURES, whyUnknown } from './figures.js';
import { CountryCredit, DIMENSION_NAMES, Rows, whyBlank } from './rows.js';
import { csvHref, type Shown } from './shown.js';
import { addressOf, hrefOf, type TableView } from './view.js';

const SHEET_ROWS = 100;

/** Rows come busiest first, so any other order needs them all. */
export const wholeTableQuery = ({ by, search, sort = 'visits', sheet = 1 }: TableView): TableQuery => ({
  by,
  search,
  limit: sort === 'visits' ? sheet * SHEET_ROWS : undefined,
});

/** Every row of one dimension, a sheet at a time. */
export function WholeTable({ shown, asked }: { shown: Shown; asked: TableView }) {
  const { view, answer } = shown;
  const { by, search, sort = 'visits' } = asked;
  const [table] = answer.tables;
  const sheets = Math.ceil(table.rowCount / SHEET_ROWS);
  const sheet = Math.min(asked.sheet ?? 1, sheets);
  const first = (sheet - 1) * SHEET_ROWS;
  const rows = table.rows
    .toSorted((a, b) => (b[sort] ?? -1) - (a[sort] ?? -1))
    .slice(first, first + SHEET_ROWS);
  const hrefTo = (changes: Partial<TableView>) => hrefOf(view, { table: { ...asked, sheet: 1, ...changes } });
  const many = DIMENSION_NAMES[by][1].toLowerCase();
  const blank =
    search && table.rowCount === 0 ? `None of the ${many} matches “${search}”.` : whyBlank(table, shown);
  // Each goal's row has that goal's own value.
  const figures = FIGURE_NAMES.slice(1).filter(
    (figure) => !whyUnknown(answer, figure) || rows.some((row) => row[figure]),
  );
  return (
    <section class="card tc-whole">
      <a class="small" href={hrefOf(view, { table: undefined, tabs: tabsWith(view, by) })}>
        ← Overview
      </a>
      <CardTop open={by} hrefTo={(tab) => hrefTo({ by: tab })} />
      <form class="tc-find" role="search" autocomplete="off">
        <Carried address={addressOf(view)} except={['search', 'sheet']} />
        <input
          type="search"
          name="search"
          value={search}
          aria-label={`Search the ${many}`}
          placeholder={`Search the ${many}`}
          autocapitalize="none"
        />
        <button class="tc-button tc-quiet">Search</button>
        <a class="tc-button tc-quiet" href={csvHref(shown, { by, search })}>
          CSV
        </a>
      </form>
      {blank ? (
        <p class="tc-nothing">{blank}</p>
      ) : (
        <>
          <div class="scroll">
            <Rows
              shown={shown}
              table={{ ...table, rows }}
              figures={figures}
              changing={sort}
              widest={table.rows[0].visits}
              sortedBy={sort}
              heading={(figure) => <a href={hrefTo({ sort: figure })}>{FIGURES[figure].label}</a>}
            />
          </div>
          <nav class="tc-sheets" aria-label="Rows">
            {sheet > 1 && (
              <a class="tc-button tc-quiet" href={hrefTo({ sheet: sheet - 1 })}>
                Previous
              </a>
            )}
            <span>
              {count(first + 1)}–{count(first + rows.length)} of {count(table.rowCount)}
            </span>
            {sheet < sheets && (
              <a class="tc-button tc-quiet" href={hrefTo({ sheet: sheet + 1 })}>
                Next
              </a>
            )}
          </nav>
          <p class="tc-foot">
            <span class="muted">
              {by !== 'goal' && answer.goal !== undefined && (
                <>
                  Conversions are of “<bdi>{answer.goal}</bdi>”.{' '}
                </>
              )}
              {comparisonNote(shown)}
            </span>
            {by === 'country' && <CountryCredit />}
          </p>
        </>
      )}
    </section>
  );
}
