import type { Dimension } from '../../../../contract/traffic.js';
import { count } from '../../../../report/format.js';
import { whyUnknown } from './figures.js';
import { CountryCredit, DIMENSION_NAMES, Rows, whyBlank } from './rows.js';
import type { Shown } from './shown.js';
import { hrefOf, type TrafficView } from './view.js';

export const CARD_ROWS = 8;

const CARDS: { id: string; title: string; tabs: Dimension[] }[] = [
  { id: 'sources', title: 'Where they came from', tabs: ['source', 'channel', 'campaign'] },
  { id: 'pages', title: 'What they saw', tabs: ['page', 'section', 'entry', 'exit'] },
  { id: 'visitors', title: 'Who they were', tabs: ['device', 'browser', 'system', 'country'] },
  { id: 'goals', title: 'What they did', tabs: ['goal', 'event'] },
];

type Card = (typeof CARDS)[number];

export const cardOf = (by: Dimension): Card => CARDS.find(({ tabs }) => tabs.includes(by))!;

/** One for each card. */
export const openTabs = (view: TrafficView): Dimension[] =>
  CARDS.map(({ tabs }) => tabs.find((tab) => view.tabs.includes(tab)) ?? tabs[0]);

/** The view's tabs, with this one open in its card. */
export function tabsWith(view: TrafficView, by: Dimension): Dimension[] {
  const { tabs } = cardOf(by);
  return [...view.tabs.filter((tab) => !tabs.includes(tab)), ...(by === tabs[0] ? [] : [by])];
}

export function CardTop({ open, hrefTo }: { open: Dimension; hrefTo: (by: Dimension) => string }) {
  const { title, tabs } = cardOf(open);
  return (
    <div class="tc-card-top">
      <h2>{title}</h2>
      <nav class="tc-choices" aria-label={title}>
        {tabs.map((by) => (
          <a href={hrefTo(by)} aria-current={by === open || undefined}>
            {DIMENSION_NAMES[by][1]}
          </a>
        ))}
      </nav>
    </div>
  );
}

export function Cards({ shown }: { shown: Shown }) {
  const { view, answer } = shown;
  const figure = whyUnknown(answer, view.figure) ? 'visits' : view.figure;
  return (
    <div class="columns">
      {answer.tables.map((table) => {
        const { by, rows, rowCount } = table;
        const { id } = cardOf(by);
        const blank = whyBlank(table, shown);
        return (
          <section class="card" id={id}>
            <CardTop open={by} hrefTo={(tab) => `${hrefOf(view, { tabs: tabsWith(view, tab) })}#${id}`} />
            {blank ? (
              <p class="tc-nothing">{blank}</p>
            ) : (
              <>
                <Rows
                  shown={shown}
                  table={table}
                  figures={figure === 'visits' ? [] : [figure]}
                  changing={figure}
                  widest={rows[0].visits}
                />
                <p class="tc-foot">
                  <a href={hrefOf(view, { table: { by } })}>
                    {rowCount > rows.length
                      ? `All ${count(rowCount)} ${DIMENSION_NAMES[by][1].toLowerCase()}`
                      : 'All figures'}
                  </a>
                  {by === 'country' && <CountryCredit />}
                </p>
              </>
            )}
          </section>
        );
      })}
    </div>
  );
}
