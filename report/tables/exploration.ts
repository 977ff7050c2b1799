import type { Exploration } from '../../contract/explore.js';
import { CELL, type DataTable, flatten } from '../data-table.js';

export function explorationTable({ columns }: Exploration): DataTable {
  const rows = columns.flatMap(({ rows, others, ended }, step) =>
    [...rows, { page: '(others)', count: others.count }, { page: '(none)', count: ended }]
      .filter(({ count }) => count > 0)
      .map((row) => ({ step, title: undefined, ...row })),
  );
  return flatten(rows, { step: CELL, page: CELL, title: CELL, count: CELL });
}
