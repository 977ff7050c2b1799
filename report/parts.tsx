import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { VisitFilter } from '../contract/filter.js';
import type { Range } from '../contract/report/index.js';
import { RowVisits, type Source, useReport } from './context.js';
import { forecastLabels } from './coverage.js';
import { between, count, roughly } from './format.js';
import { addressOnSite, clipped } from './names.js';
import type { Sentence } from './sentence.js';
import { countsSample } from './tables/index.js';

const LONGEST_TRAIL = 8;

export function PageName({ page, isUnvisited }: { page: string; isUnvisited?: boolean }): VNode {
  const { report, nameOf, hrefOf } = useReport();
  const visits = useContext(RowVisits);
  const href = isUnvisited ? addressOnSite(page, report.site.origins) : hrefOf(page, visits);
  const Tag = href ? 'a' : 'span';
  return (
    <Tag class="name" href={href} title={clipped(page)} dir="auto">
      {nameOf(page)}
    </Tag>
  );
}

/** A number of visits, which leads to just those: the enclosing row's, unless `visits` says otherwise. */
export function Count({ of, visits }: { of: number; visits?: VisitFilter }): VNode {
  const ofRow = useContext(RowVisits);
  const href = useReport().visitsHref(visits ?? ofRow);
  return href && of > 0 ? (
    <a class="count" href={href} title="Explore these visits">
      {count(of)}
    </a>
  ) : (
    <>{count(of)}</>
  );
}

/** Makes the names and counts within lead to a row's visits. */
export function About<Row>({
  source,
  row,
  children,
}: {
  source: Source<Row>;
  row: Row;
  children: ComponentChildren;
}): VNode {
  return <RowVisits.Provider value={source.visitsOf?.(row)}>{children}</RowVisits.Provider>;
}

export function Words({ sentence }: { sentence: Sentence }): VNode {
  return (
    <span class="words">
      {sentence.map((part) =>
        typeof part === 'string' ? (
          part
        ) : 'page' in part ? (
          <PageName page={part.page} />
        ) : (
          <Count of={part.count} visits={part.visits} />
        ),
      )}
    </span>
  );
}

/** Pages in the order walked. A long walk shows its start and its end. */
export function PageSequence({ pages }: { pages: string[] }): VNode {
  const isLong = pages.length > LONGEST_TRAIL;
  const steps = (some: string[]): VNode[] =>
    some.map((page) => (
      <li>
        <PageName page={page} />
      </li>
    ));
  return (
    <ol class="trail">
      {steps(isLong ? pages.slice(0, LONGEST_TRAIL - 2) : pages)}
      {isLong && <li class="muted">{pages.length - LONGEST_TRAIL + 1} more pages</li>}
      {isLong && steps(pages.slice(-1))}
    </ol>
  );
}

export function Keywords({ words }: { words: string[] }): VNode {
  return (
    <ul class="keywords">
      {words.map((word) => (
        <li dir="auto">{clipped(word)}</li>
      ))}
    </ul>
  );
}

type Named = Pick<Source<never>, 'name' | 'where'>;

export function Download({ source }: { source?: Named }): VNode | null {
  const { frame } = useReport();
  const href = source && frame?.csv?.(source.name, source.where);
  if (!href) return null;
  return (
    <a class="download small" href={href} aria-label={`CSV of ${source.name.replaceAll('-', ' ')}`} download>
      CSV
    </a>
  );
}

/** Follows the title of a table whose visits are counted in a sample. */
export function SampleBadge({ source }: { source?: Named }): VNode | null {
  const { report } = useReport();
  if (!source || !countsSample(report, source.name, source.where)) return null;
  return (
    <>
      {' '}
      <span class="badge">Sample: 1 visit in {count(report.data.sample!.oneIn)}</span>
    </>
  );
}

interface CardProps {
  /** A further class. */
  kind?: string;
  title: ComponentChildren;
  about?: ComponentChildren;
  source?: Named;
  children?: ComponentChildren;
}

export function Card({ kind, title, about, source, children }: CardProps): VNode {
  return (
    <div class={kind ? `card ${kind}` : 'card'}>
      <div class="heading">
        <h3>
          {title}
          <SampleBadge source={source} />
        </h3>
        <Download source={source} />
        {about && <p class="muted small">{about}</p>}
      </div>
      {children}
    </div>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="notice muted">{children}</p>;
}

export function Stat({
  label,
  value,
  note,
}: {
  label: string;
  value: ComponentChildren;
  note?: ComponentChildren;
}): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="figure">{value}</dd>
      {note && <dd class="muted small">{note}</dd>}
    </div>
  );
}

/** A figure with a smaller one, such as its range, beneath. */
export function Pair({ main, under }: { main: ComponentChildren; under: ComponentChildren }): VNode {
  return (
    <>
      {main}
      <span class="under">{under}</span>
    </>
  );
}

export function Arrow({ isUp, tone }: { isUp: boolean; tone: 'good' | 'warn' | 'bad' }): VNode {
  return (
    <span class={`token ${tone}`} role="img" aria-label={isUp ? 'Up' : 'Down'}>
      {isUp ? '↑' : '↓'}
    </span>
  );
}

/** A forecast for the day or the week that begins at `from`, which need not be now. */
export function Expected({
  label,
  from,
  span,
  range,
}: {
  label: string;
  from: string;
  span: 'day' | 'week';
  range: Range;
}): VNode {
  const when = forecastLabels(useReport().report, from)[span];
  return (
    <Stat
      label={label}
      value={roughly(range.expected)}
      note={
        <>
          {when}, <span class="together">likely {between(range)}</span>
        </>
      }
    />
  );
}
