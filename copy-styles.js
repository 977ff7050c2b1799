// The compiler copies no .css files, and the report and the dashboard read theirs from beside their code.
import { cpSync } from 'node:fs';

for (const folder of ['report/styles', 'web/dashboard/styles'])
  cpSync(folder, `dist/${folder}`, { recursive: true, filter: (path) => !path.endsWith('.ts') });
