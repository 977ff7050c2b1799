import type { ComponentChildren } from 'preact';
import { type ExploreColumn, type ExploreQuery, MAX_CHOSEN } from '../../../contract/explore.js';
import { addressOnSite } from '../../../report/names.js';
import { counted, spelled } from '../../../support/spelling.js';
import { exploreParameters, MAX_ROWS } from '../../parameters.js';

/** With a step, the browser scrolls to that column. */
export const hrefOf = (query: ExploreQuery, step?: number): string =>
  `?${exploreParameters(query)}${step ? `#step-${step}` : ''}`;

/** Carries the rest of the query through a form. */
export function Keep({ query, except }: { query: ExploreQuery; except: string[] }) {
  const kept = [...exploreParameters(query)].filter(([name]) => !except.includes(name));
  return (
    <>
      {kept.map(([name, value]) => (
        <input type="hidden" name={name} value={value} />
      ))}
    </>
  );
}

interface BarProps {
  value: number;
  /** The count that fills a bar, and the count that is 100%. */
  scale: { widest: number; whole: number };
  href?: string;
  chosen?: boolean;
  /** It stands for no one page, and would dwarf the bars of those that do. */
  rest?: boolean;
  children: ComponentChildren;
}

function Bar({ value, scale, href, chosen, rest, children }: BarProps) {
  const Tag = href ? 'a' : 'div';
  const percent = (100 * value) / scale.whole;
  return (
    <li>
      <Tag class={rest ? 'tc-bar tc-rest' : 'tc-bar'} href={href} aria-current={chosen || undefined}>
        {!rest && (
          <svg aria-hidden="true">
            <rect width={`${((100 * value) / scale.widest).toFixed(1)}%`} height="100%" />
          </svg>
        )}
        <span class="tc-label">{children}</span>
        <span>{spelled(value)}</span>
        <span class="tc-share">{percent < 1 ? '<1' : percent.toFixed(0)}%</span>
      </Tag>
    </li>
  );
}

export function StepColumn({
  origins,
  query,
  column,
  step,
}: {
  origins: string[];
  query: ExploreQuery;
  column: ExploreColumn;
  step: number;
}) {
  const { total, extraTabs, rows, others, ended } = column;
  const forward = query.direction === 'forward';
  const scale = { widest: rows.at(0)?.count ?? 0, whole: total + extraTabs };
  const address = step > 0 && addressOnSite(query.chosen[step - 1], origins);
  const earlier = query.chosen.slice(0, step);
  const opened = query.rows.slice(0, step + 1);
  const moreRows = Array.from(query.chosen.keys(), (at) => query.rows[at] ?? 0);
  moreRows[step] = Math.min(MAX_ROWS, Math.max(50, 4 * rows.length));
  // While a search is on, the other pages are mostly those that it hides.
  const more = { ...query, rows: moreRows, search: step === 0 ? undefined : query.search };
  return (
    <section class="card" id={`step-${step}`}>
      <div>
        <h2>
          {step === 0 ? 'Start at a page' : `${counted(step, 'step')} ${forward ? 'later' : 'earlier'}`}
        </h2>
        <p class="muted small">
          {counted(total, 'view')}
          {step > 0 && ` of ${query.chosen[step - 1]}`}
          {extraTabs > 0 && `, and ${counted(extraTabs, 'extra tab')}`}
          {address && (
            <>
              {' '}
              ·{' '}
              <a href={address} rel="noreferrer">
                Open the page
              </a>
            </>
          )}
        </p>
      </div>
      {step === 0 && (
        <form role="search">
          <Keep query={query} except={['page', 'search', 'rows']} />
          <input
            type="search"
            name="search"
            value={query.search}
            placeholder="Find a page"
            aria-label="Find a page"
          />
        </form>
      )}
      {total === 0 && (
        <p class="notice">None of these visits {step === 0 ? 'passes the filters' : 'came this way'}.</p>
      )}
      <ul class="tc-bars">
        {rows.map(({ page, title, folds, count: value }) => {
          const isChosen = page === query.chosen[step];
          const chosen = isChosen ? earlier : [...earlier, page];
          const href =
            step < MAX_CHOSEN ? hrefOf({ ...query, chosen, rows: opened }, chosen.length) : undefined;
          return (
            <Bar value={value} scale={scale} href={href} chosen={isChosen}>
              <bdi title={title ?? page}>{title ?? page}</bdi>
              {(title || folds) && <span class="tc-under">{folds ? counted(folds, 'page') : page}</span>}
            </Bar>
          );
        })}
        {others.count > 0 && (
          <Bar value={others.count} scale={scale} rest href={hrefOf(more, step)}>
            <span>{counted(others.pages, 'other')}</span>
          </Bar>
        )}
        {ended > 0 && (
          <Bar value={ended} scale={scale} rest>
            <span>{forward ? 'Went no further' : 'Entered the site'}</span>
          </Bar>
        )}
      </ul>
    </section>
  );
}
