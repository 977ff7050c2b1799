import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binaryOptions } from '../../cli/database.js';
import { findMongod } from '../../store/local/binary.js';
import { holdLocalServer } from '../../store/local/server.js';
import { ensureChromium } from './browser.js';

/** Obtains mongod as the product does, and starts the one that most tests share. */
export default async function setup(project) {
  const [{ path }] = await Promise.all([findMongod(binaryOptions()), ensureChromium()]);
  process.env.TRAILCAST_MONGOD = path;
  // A developer's own database is never the tests' to write to.
  delete process.env.MONGODB_URI;
  const dataDir = await mkdtemp(join(tmpdir(), 'trailcast-tests-'));
  process.env.TRAILCAST_DATA_DIR = join(dataDir, 'default');
  const server = await holdLocalServer({ ...binaryOptions(), dataDir });
  project.provide('mongodbUri', server.uri);
  return async () => {
    await server.release();
    await rm(dataDir, { recursive: true, force: true });
  };
}
