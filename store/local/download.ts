import { DryMongoBinary, errors } from 'mongodb-memory-server-core';
import { MongoBinaryDownload } from 'mongodb-memory-server-core/lib/util/MongoBinaryDownload.js';
import { type AnyOS, isLinuxOS } from 'mongodb-memory-server-core/lib/util/getos/index.js';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';

interface Machine {
  os: AnyOS;
  arch: string;
}

/** The library prints its progress on stdout, which belongs to the command's result. */
class QuietDownload extends MongoBinaryDownload {
  override printDownloadProgress({ length }: { length: number }): void {
    // The library checks by this count that the file is whole.
    this.dlProgress.current += length;
  }
}

/** MongoDB builds for Debian on x86-64 only. Its build for Ubuntu 22.04 needs no newer libraries than Debian 12's. */
function systemToAskFor({ os, arch }: Machine): AnyOS {
  const family = isLinuxOS(os) ? [os.dist, ...(os.id_like ?? [])].join() : '';
  const isDebian = /debian/i.test(family) && !/ubuntu/i.test(family);
  return isDebian && arch === 'arm64' ? { os: 'linux', dist: 'ubuntu', release: '22.04' } : os;
}

function reasonOf(error: unknown): unknown {
  if (error instanceof errors.Md5CheckFailedError)
    return new Error('the download does not match its checksum');
  if (!(error instanceof errors.DownloadError)) return error;
  const status = /^Status: (\d+)$/.exec(error.code ?? '')?.[1];
  if (!status) return new Error(`${error.url} could not be fetched: ${error.msg}`);
  // The host answers 403 for a file that it does not have.
  const isMissing = status === '403' || status === '404';
  const meaning = isMissing ? ': there is no build for this system, or a proxy forbids the download' : '';
  return new Error(`${error.url} answered ${status}${meaning}`);
}

/** Puts MongoDB's own build at `bin/mongod` in the folder. */
export async function downloadMongod(version: string, folder: string, machine?: Machine): Promise<void> {
  const { os, arch } = machine ?? (await DryMongoBinary.generateOptions({ version }));
  const downloadDir = join(folder, 'bin');
  const download = new QuietDownload({ version, downloadDir, arch, os: systemToAskFor({ os, arch }) });
  try {
    await rename(await download.getMongodPath(), join(downloadDir, 'mongod'));
  } catch (error) {
    throw reasonOf(error);
  }
}
