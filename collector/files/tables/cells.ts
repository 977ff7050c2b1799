/** Exports put an apostrophe before what a spreadsheet would run as a formula. */
export const ESCAPED_FORMULA = /^'+[=+\-@\t\r＝＋－＠]/;

/**
 * Splits one record of a CSV file. `open` means that a quoted cell runs on into the next line.
 * Going a line at a time lets one stray quote cost one row, and lets plain rows be split at once.
 */
export function splitCells(record: string, separator: string): string[] | 'open' | 'broken' {
  const cells: string[] = [];
  for (let start = 0; ;) {
    while (record[start] === ' ') start++;
    let end: number;
    if (record[start] === '"') {
      let close = record.indexOf('"', start + 1);
      while (close >= 0 && record[close + 1] === '"') close = record.indexOf('"', close + 2);
      if (close < 0) return 'open';
      for (end = close + 1; record[end] === ' ' && separator !== ' ';) end++;
      if (end < record.length && record[end] !== separator) return 'broken';
      const quoted = record.slice(start + 1, close);
      cells.push(quoted.includes('"') ? quoted.replaceAll('""', '"') : quoted);
    } else {
      end = record.indexOf(separator, start);
      if (end < 0) end = record.length;
      cells.push(record.slice(start, end));
    }
    if (end >= record.length) return cells;
    start = end + 1;
  }
}
