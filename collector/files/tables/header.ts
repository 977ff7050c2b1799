import { splitCells } from './cells.js';
import { findLayout, type Layout, missingRoles, type Role } from './columns.js';

const SEPARATORS = [',', ';', '\t', '|'];

export interface Header {
  lineNumber: number;
  separator: string;
  cells: string[];
  layout: Layout;
  missing: Role[];
}

/** The line among a file's first that is most like a header. Titles may stand above it. */
export function findHeader(lines: string[], mapped?: Record<string, string>): Header | undefined {
  let best: Header | undefined;
  for (const [index, line] of lines.entries()) {
    for (const separator of SEPARATORS) {
      const cells = line.includes(separator) && splitCells(line, separator);
      if (!Array.isArray(cells) || cells.length < 2) continue;
      const layout = findLayout(cells, mapped);
      const missing = missingRoles(layout, mapped);
      const header = { lineNumber: index + 1, separator, cells, layout, missing };
      if (missing.length === 0) return header;
      if (!best || missing.length < best.missing.length) best = header;
    }
  }
  return best;
}
