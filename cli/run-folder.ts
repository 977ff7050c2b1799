import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Analysis } from '../contract/run.js';
import { messageOf, UserError } from '../support/errors.js';
import { type DatabaseOptions, withDatabase } from './database.js';

const MODEL_FILE = 'model.bin';

export async function createRunFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new UserError(`Cannot write to ${folder} (${messageOf(error)}); give another folder with --out.`);
  });
}

/** An earlier run in the folder stays whole until every new file is written. Gives the report's path. */
export async function writeRunFolder(
  folder: string,
  { report, model }: Pick<Analysis, 'report' | 'model'>,
): Promise<string> {
  const { renderReport } = await import('../report/index.js');
  const files = Object.entries({
    [MODEL_FILE]: model,
    'report.json': JSON.stringify(report),
    'report.html': renderReport(report),
  }).map(([name, content]) => ({ path: join(folder, name), content }));
  for (const { path, content } of files) await writeFile(`${path}.part`, content);
  for (const { path } of files) await rename(`${path}.part`, path);
  return join(folder, 'report.html');
}

export interface ModelOptions extends DatabaseOptions {
  run?: string;
  site?: string;
}

/** The model of the run in a folder, or of a site's last good run. */
export async function loadModel({ run, site, ...options }: ModelOptions): Promise<Uint8Array> {
  if (run !== undefined && site === undefined) {
    return readFile(join(run, MODEL_FILE)).catch(() => {
      throw new UserError(
        `There is no model in ${run}; make one with "trailcast analyze FILE --out ${run}".`,
      );
    });
  }
  if (site === undefined || run !== undefined) throw new UserError('Give either --run DIR or --site NAME.');
  return withDatabase(options, async (database) => {
    const [{ getSite }, { latestRun, readModel }] = await Promise.all([
      import('../store/sites/index.js'),
      import('../store/runs/index.js'),
    ]);
    const latest = await latestRun(database, (await getSite(database, site)).name);
    const model = latest && (await readModel(database, latest.id));
    if (model) return model;
    throw new UserError(`The site "${site}" has no forecast yet; run "trailcast analyze --site ${site}".`);
  });
}
