import type { ComponentChildren, VNode } from 'preact';
import { type TableName, useReport } from './context.js';
import { count } from './format.js';
import { clipped } from './names.js';
import type { Sentence } from './sentence.js';

const LONGEST_TRAIL = 8;

export function PageName({ page }: { page: string }): VNode {
  const { nameOf, hrefOf } = useReport();
  const href = hrefOf(page);
  const Tag = href ? 'a' : 'span';
  return (
    <Tag class="name" href={href} title={clipped(page)} dir="auto">
      {nameOf(page)}
    </Tag>
  );
}

export function Words({ sentence }: { sentence: Sentence }): VNode {
  return (
    <span class="words">
      {sentence.map((part) => (typeof part === 'string' ? part : <PageName page={part.page} />))}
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

export function Download({ table }: { table?: TableName }): VNode | null {
  const { frame } = useReport();
  const href = table && frame?.csv?.(table);
  if (!href) return null;
  return (
    <a class="download small" href={href} aria-label={`CSV of ${table.replaceAll('-', ' ')}`} download>
      CSV
    </a>
  );
}

interface CardProps {
  /** A further class. */
  kind?: string;
  title: string;
  about?: ComponentChildren;
  table?: TableName;
  children?: ComponentChildren;
}

export function Card({ kind, title, about, table, children }: CardProps): VNode {
  return (
    <div class={kind ? `card ${kind}` : 'card'}>
      <div class="heading">
        <h3>{title}</h3>
        <Download table={table} />
        {about && <p class="muted small">{about}</p>}
      </div>
      {children}
    </div>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="notice muted">{children}</p>;
}

export function Stat({ label, value, note }: { label: string; value: string; note?: string }): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="figure">{value}</dd>
      {note && <dd class="muted small">{note}</dd>}
    </div>
  );
}

/** A figure with a smaller one, such as its range, beneath. */
export function Pair({ main, under }: { main: string; under: string }): VNode {
  return (
    <>
      {main}
      <span class="under">{under}</span>
    </>
  );
}

/** The first column names the row. The others hold numbers, unless marked as `text`. */
export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  text?: boolean;
}

interface TableProps<Row> {
  rows: Row[];
  columns: Column<Row>[];
  /** Rows on show. The others are folded away. */
  shown?: number;
  most?: number;
  /** The length of the list that the rows were taken from. */
  total?: number;
}

export function Table<Row>({
  rows,
  columns,
  shown = 8,
  most = 50,
  total = rows.length,
}: TableProps<Row>): VNode {
  const [first, ...others] = columns;
  const classOf = ({ text }: Column<Row>): string => (text ? 'text' : 'number');
  const table = (some: Row[]): VNode => (
    <table class="rows">
      <thead>
        <tr>
          <th scope="col">{first.heading}</th>
          {others.map((column) => (
            <th scope="col" class={classOf(column)}>
              {column.heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {some.map((row) => (
          <tr>
            <th scope="row">{first.cell(row)}</th>
            {others.map((column) => (
              <td class={classOf(column)}>{column.cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
  const folded = rows.slice(shown, most);
  return (
    <div>
      {table(rows.slice(0, shown))}
      {folded.length > 0 && (
        <details>
          <summary>
            {count(folded.length)} more{total > shown + folded.length && `, of ${count(total)} in all`}
          </summary>
          {table(folded)}
        </details>
      )}
    </div>
  );
}
