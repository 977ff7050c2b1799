import type { ComponentChildren } from 'preact';
import {
  type Exploration,
  type ExploreQuery,
  MAX_CHOSEN,
  type TrailStep,
} from '../../../contract/explore.js';
import type { Site } from '../../../contract/site/index.js';
import { addressOnSite } from '../../../report/names.js';
import { counted, spelled } from '../../../support/spelling.js';
import { MAX_ROWS } from '../../parameters.js';
import { Carried } from '../address.js';

/** What the explorer shows, and how to link to a change of it. */
export interface Explorer {
  site: Site;
  query: ExploreQuery;
  found: Exploration;
  address: URLSearchParams;
  hrefOf: (changes: Partial<ExploreQuery>) => string;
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

/** A path wraps between its folders, rather than within a word. */
const breakable = (page: string) =>
  page.split(/(?=\/)/).flatMap((part, index) => (index > 0 ? [<wbr />, part] : part));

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

function Search({ query: { search }, address, found }: Explorer) {
  const { matches } = found.columns[0];
  return (
    <form role="search" autocomplete="off">
      <Carried address={address} except={['search', 'rows']} />
      <input type="search" name="search" value={search} placeholder="Find a page" aria-label="Find a page" />
      {matches !== undefined && (
        <p class="muted small" role="status">
          {matches === 0
            ? 'No match among the pages that these visits saw.'
            : `${counted(matches, 'page')} found.`}
        </p>
      )}
    </form>
  );
}

function Nothing({ step, hrefOf }: { step?: TrailStep } & Pick<Explorer, 'hrefOf'>) {
  if (!step?.isUnknown)
    return (
      <p class="notice">{step ? 'None of these visits came this way.' : 'No visit passes the filters.'}</p>
    );
  const search = step.page.split('/').findLast(Boolean);
  return (
    <p class="notice warn">
      No page of this name is on record. Check its spelling, or{' '}
      <a href={hrefOf({ chosen: [], search })}>search for it</a>.
    </p>
  );
}

export function StepColumn({ step, ...explorer }: Explorer & { step: number }) {
  const {
    site,
    query,
    found: { columns, trail },
    hrefOf,
  } = explorer;
  const { total, extraTabs, rows, others, ended, matches } = columns[step];
  const forward = query.direction === 'forward';
  const scale = { widest: Math.max(0, ...rows.map(({ count }) => count)), whole: total + extraTabs };
  const before = step > 0 ? trail[step - 1] : undefined;
  const onSite = before && !before.isUnknown && addressOnSite(before.page, site.origins);
  const earlier = query.chosen.slice(0, before?.chosen ?? 0);
  const moreRows = columns.map((_, at) =>
    at === step ? Math.min(MAX_ROWS, Math.max(50, 4 * rows.length)) : (query.rows[at] ?? 0),
  );
  const moreMatches = (matches ?? 0) - rows.length;
  const scrolled = (href: string, column: number): string => (column > 0 ? `${href}#step-${column}` : href);
  return (
    <section class={matches === undefined ? 'card' : 'card tc-searched'} id={`step-${step}`}>
      <div>
        <h2>
          {step === 0 ? 'Start at a page' : `${counted(step, 'step')} ${forward ? 'later' : 'earlier'}`}
        </h2>
        <p class="muted small">
          {counted(total, 'view')}
          {before && (
            <>
              {' '}
              of <bdi>{before.page}</bdi>
            </>
          )}
          {extraTabs > 0 && `, and ${counted(extraTabs, 'extra tab')}`}
          {onSite && (
            <>
              {' '}
              ·{' '}
              <a class="tc-nowrap" href={onSite} rel="noreferrer">
                Open the page
              </a>
            </>
          )}
        </p>
      </div>
      {step === 0 && <Search {...explorer} />}
      {total === 0 && <Nothing step={before} hrefOf={hrefOf} />}
      <ul class="tc-bars">
        {rows.map(({ page, title, folds, count }) => {
          const isChosen = page === trail[step]?.page;
          const chosen = isChosen ? earlier : [...earlier, page];
          const href = scrolled(
            hrefOf({ chosen, rows: query.rows.slice(0, step + 1) }),
            step + Number(!isChosen),
          );
          return (
            <Bar
              value={count}
              scale={scale}
              href={chosen.length > MAX_CHOSEN ? undefined : href}
              chosen={isChosen}
            >
              <bdi>{title ?? breakable(page)}</bdi>
              {(title || folds) && (
                <span class="tc-under">{folds ? counted(folds, 'page') : breakable(page)}</span>
              )}
            </Bar>
          );
        })}
        {others.count > 0 && (
          <Bar
            value={others.count}
            scale={scale}
            rest
            href={scrolled(
              hrefOf({ rows: moreRows, ...(step === 0 && moreMatches <= 0 && { search: undefined }) }),
              step,
            )}
          >
            <span>
              {counted(others.pages, 'other')}
              {moreMatches > 0 && `, of which ${spelled(moreMatches)} match`}
            </span>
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
