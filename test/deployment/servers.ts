import { MongoClient } from 'mongodb';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { binaryOptions } from '../../cli/database.js';
import { findMongod } from '../../store/local/binary.js';
import { scratchFolder } from '../helpers/cli.js';
import { freePort } from '../helpers/processes.js';

export const PATIENTLY = { timeout: 90_000, interval: 200 };

/** Starts `mongod` or `mongos` on loopback until the test ends. */
export async function startServer(program, args) {
  const { path } = await findMongod(binaryOptions());
  const [folder, port] = [scratchFolder(), await freePort()];
  const storage =
    program === 'mongod' ? ['--dbpath', folder, '--wiredTigerCacheSizeGB', '0.25', '--oplogSize', '128'] : [];
  const common = [
    '--port',
    `${port}`,
    '--bind_ip',
    '127.0.0.1',
    '--nounixsocket',
    '--logpath',
    join(folder, 'log'),
  ];
  const child = spawn(join(dirname(realpathSync(path)), program), [...common, ...storage, ...args], {
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const kill = () => (child.kill('SIGKILL'), exited);
  const host = `127.0.0.1:${port}`;
  const client = new MongoClient(`mongodb://${host}`, {
    directConnection: true,
    serverSelectionTimeoutMS: 60_000,
  });
  onTestFinished(() => client.close().finally(kill));
  await client.connect();
  return { host, kill, client, command: (command) => client.db('admin').command(command) };
}

/** Resolves once the set has a primary and every other member follows it. */
export async function startReplicaSet(name, size, args = []) {
  const members = await Promise.all(
    Array.from({ length: size }, () => startServer('mongod', ['--replSet', name, ...args])),
  );
  await members[0].command({
    replSetInitiate: { _id: name, members: members.map(({ host }, _id) => ({ _id, host })) },
  });
  const roles = () => Promise.all(members.map((member) => member.command({ hello: 1 })));
  const count = async (role) => (await roles()).filter((hello) => hello[role]).length;
  await expect.poll(() => count('isWritablePrimary'), PATIENTLY).toBe(1);
  await expect.poll(() => count('secondary'), PATIENTLY).toBe(size - 1);
  const primary = members[(await roles()).findIndex((role) => role.isWritablePrimary)];
  return { members, primary, hosts: members.map(({ host }) => host).join(',') };
}
