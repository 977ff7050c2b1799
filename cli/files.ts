import { type Command, InvalidArgumentError, Option } from 'commander';
import { randomUUID } from 'node:crypto';
import type { AdmitRules } from '../collector/admit.js';
import type { Reading } from '../collector/files/index.js';
import type { DateOrder } from '../collector/files/times.js';
import type { PageRules } from '../contract/page/index.js';
import type { Intake, Session } from '../contract/session.js';
import type { PageContent, Snapshot } from '../contract/snapshot.js';
import { repeatable } from './options.js';
import { StatusLine } from './status-line.js';

export interface FileOptions {
  logFormat?: string;
  column?: string[];
  dateOrder?: DateOrder;
  timeZone?: string;
  encoding?: string;
  origin?: string[];
  keepParameter?: string[];
  /** Origins from elsewhere than `--origin`, such as the address to crawl. */
  origins?: readonly string[];
}

function checked(check: (text: string) => string, advice: string): (text: string) => string {
  return (text) => {
    try {
      return check(text);
    } catch {
      throw new InvalidArgumentError(advice);
    }
  };
}

const timeZone = checked(
  (name) => new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone,
  'Give a time zone such as Europe/Madrid.',
);
const encoding = checked((name) => new TextDecoder(name).encoding, 'Give an encoding such as windows-1252.');
const origin = checked(
  (url) => new URL(/^https?:\/\//.test(url) ? url : `https://${url}`).origin,
  'Give an address such as https://example.com.',
);

export function addFileOptions(command: Command): Command {
  return command
    .option('--log-format <format>', 'an Apache LogFormat or nginx log_format string, for an unusual log')
    .option('--column <role=name>', 'a CSV column with an unusual name, such as url=Address', repeatable)
    .addOption(
      new Option('--date-order <order>', 'how to read a date such as 01/02/2026').choices(['dmy', 'mdy']),
    )
    .option('--time-zone <zone>', "of times that name none (default: the site's, or UTC)", timeZone)
    .option('--encoding <name>', 'of a file that is not UTF-8 and has no byte-order mark', encoding)
    .option(
      '--origin <url>',
      'read only this site from a file that holds several',
      (url, earlier?: string[]) => repeatable(origin(url), earlier),
    )
    .option('--keep-parameter <name>', 'a query parameter that tells pages apart', repeatable);
}

/** The rules that the flags give, on top of a site's own. */
export function rulesOf(options: FileOptions, site?: AdmitRules): AdmitRules {
  return {
    excludePaths: site?.excludePaths,
    origins: [...new Set([...(site?.origins ?? []), ...(options.origins ?? []), ...(options.origin ?? [])])],
    keepParameters: [...new Set([...(site?.keepParameters ?? []), ...(options.keepParameter ?? [])])],
  };
}

/** Reads every line, with progress on stderr. */
export async function readWithProgress(
  paths: readonly string[],
  options: FileOptions,
  memoryBudget?: number,
): Promise<Reading> {
  const [{ readFiles }, { parseColumnFlags }] = await Promise.all([
    import('../collector/files/index.js'),
    import('../collector/files/tables/columns.js'),
  ]);
  const status = new StatusLine();
  try {
    return await readFiles(paths, {
      ...options,
      memoryBudget,
      columns: options.column && parseColumnFlags(options.column),
      onProgress: ({ bytes, totalBytes, lines }) =>
        status.show(
          () =>
            `Reading: ${lines.toLocaleString('en')} lines${totalBytes ? `, ${Math.floor((100 * bytes) / totalBytes)}%` : ''}`,
        ),
    });
  } finally {
    status.clear();
  }
}

/**
 * Logs and tables as sessions, with the rules that name their pages. A summary goes to stderr.
 * `snapshotOf` reads the site's pages by those rules, which shows doubtful ones to be public.
 */
export async function readSessionFiles(
  paths: readonly string[],
  options: FileOptions = {},
  snapshotOf?: (rules: PageRules) => Promise<Snapshot | undefined>,
): Promise<{ sessions: Session[]; intake: Intake; rules: PageRules; snapshot?: Snapshot }> {
  // Every session is about to be held anyway, so little is gained by setting hits aside.
  const reading = await readWithProgress(paths, options, 256 << 20);
  const [{ sessionize }, { describeReading }, { widelySeen }, { realNamesOf, unsealSession }] =
    await Promise.all([
      import('../collector/files/index.js'),
      import('../collector/files/summary.js'),
      import('../collector/sightings.js'),
      import('../contract/page/seal.js'),
    ]);
  const sealKey = randomUUID();
  const result = sessionize(reading, { rules: { ...rulesOf(options), sealKey } });
  const sessions: Session[] = [];
  for (const batch of result.batches) {
    for (const made of batch) for (const session of made.sessions) sessions.push(session);
  }
  console.error(describeReading(result));
  const { rules } = result;
  const snapshot = sessions.length > 0 ? await snapshotOf?.(rules) : undefined;
  const crawled = realNamesOf(snapshot?.pages.map(({ url }) => url) ?? [], rules, sealKey);
  const realNames = new Map([...widelySeen(result.sightings.take()), ...crawled]);
  for (const session of sessions) unsealSession(session, realNames);
  return { sessions, intake: result.intake(), rules, snapshot };
}

export async function readPagesFile(
  path: string,
  rules: PageRules,
  options: FileOptions = {},
): Promise<PageContent[]> {
  const { readPages } = await import('../collector/files/pages.js');
  return readPages(path, rules, options.encoding);
}
