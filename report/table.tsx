import type { ComponentChildren, VNode } from 'preact';
import { type Source, useReport } from './context.js';
import { count } from './format.js';
import { About } from './parts.js';
/** The first column names the row. The others hold numbers, unless marked as `text`. */
export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  text?: boolean;
}

interface TableProps<Row> {
  source: Source<Row>;
  columns: Column<Row>[];
  /** Rows on show. The others are folded away. */
  shown?: number;
  most?: number;
}

export function Table<Row>({ source, columns, shown = 8, most = 50 }: TableProps<Row>): VNode {
  const { rows } = source;
  const whole = useReport().frame?.csv ? 'the CSV' : 'report.json';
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
          <About source={source} row={row}>
            <tr>
              <th scope="row">{first.cell(row)}</th>
              {others.map((column) => (
                <td class={classOf(column)}>{column.cell(row)}</td>
              ))}{' '}
            </tr>
          </About>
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
            {count(folded.length)} more{rows.length > most && `; ${whole} has all ${count(rows.length)}`}
          </summary>
          {table(folded)}
        </details>
      )}
    </div>
  );
}
