import { statfs } from 'node:fs/promises';
import { UserError } from '../../support/errors.js';

/** mongod sets journal files of 100 MB aside, and dies if it cannot. */
const LEAST_FREE_BYTES = 200 * 2 ** 20;

/** The likely reason why a mongod with its data in the folder has died. Its log may have had no room to say. */
export async function fullDisk(folder: string): Promise<UserError | undefined> {
  const disk = await statfs(folder).catch(() => undefined);
  if (!disk || disk.bavail * disk.bsize >= LEAST_FREE_BYTES) return undefined;
  return new UserError(
    `The disk that holds ${folder} is too full for MongoDB; free 1 GB there, or choose another with --data-dir.`,
  );
}
