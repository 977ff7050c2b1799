import type { Command } from 'commander';
import { join } from 'node:path';
import type { Connection } from '../../store/connect.js';
import { connectDatabase, defaultDataDir, placeOf } from '../database.js';
import { stopSignal } from '../lifecycle.js';
import { addServiceOptions, serve, type ServiceOptions } from '../service.js';

const EXAMPLES = `
The demo keeps its data apart from your own sites'. If a --data-dir holds real sites, it uses the
folder "demo" in it. It uses a --mongodb-uri only while that holds no real site.

Examples:
  trailcast demo
  trailcast demo --port 8080     the sample site takes the next port`;

const ownDataDir = (): string => `${defaultDataDir()}-demo`;

/** Opens the database that the options name, unless real sites live there. `spareDir` stands in for a URI. */
async function connectApart(
  options: ServiceOptions,
  spareDir: string,
): Promise<[ServiceOptions, Connection?]> {
  if (!options.mongodbUri && options.dataDir === ownDataDir()) return [options];
  const { listSites } = await import('../../store/sites/index.js');
  const connection = await connectDatabase(options);
  const sites = await listSites(connection.database).catch(async (error: unknown) => {
    await connection.close();
    throw error;
  });
  if (sites.every(({ simulated }) => simulated)) return [options, connection];
  await connection.close();
  const dataDir = options.mongodbUri ? spareDir : join(placeOf(options), 'demo');
  console.error(`That database holds real sites, so the demo uses ${dataDir} instead.`);
  return connectApart({ ...options, mongodbUri: undefined, publicUrl: undefined, dataDir }, spareDir);
}

async function demo(given: ServiceOptions, command: Command): Promise<void> {
  const signal = stopSignal();
  const isTyped = (option: string) => command.getOptionValueSource(option) === 'cli';
  const mongodbUri = isTyped('dataDir') && !isTyped('mongodbUri') ? undefined : given.mongodbUri;
  const spareDir = (isTyped('dataDir') && given.dataDir) || ownDataDir();
  const [options, probe] = await connectApart({ ...given, mongodbUri }, spareDir);
  // Held until the service has its own connection, so that a local mongod starts only once.
  const service = await serve(options).finally(() => probe?.close());
  const [{ setUpDemo }, { listen }, { siteListener }, { presentSite }, { scriptTag }] = await Promise.all([
    import('../../server/demo.js'),
    import('../../server/listen.js'),
    import('../../demo/server.js'),
    import('../../demo/story.js'),
    import('../../contract/site/index.js'),
  ]);
  const url = options.publicUrl || service.url;
  const nextPort = Number(new URL(service.url).port || 80) + 1;
  const sample = await listen(given.host, nextPort).catch(() => listen(given.host, 0));
  try {
    const site = await setUpDemo(service.database, { origin: sample.url, signal, onProgress: console.error });
    sample.answerWith(siteListener(presentSite(), scriptTag(url, site.name)));
    console.error(service.dashboard.welcome(url));
    console.log(
      `The demo is ready. Its visitors are simulated; browse the sample site to add your own visit.\n` +
        `  Report:      ${await service.dashboard.signInLink(url, `/sites/${site.name}`)}\n` +
        `  Sample site: ${sample.url}\nTrailcast is listening on ${service.url}`,
    );
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await Promise.all([sample.close(), service.stop()]);
  }
}

export function addDemoCommand(program: Command): void {
  const command = addServiceOptions(program.command('demo'))
    .description('serve a sample site with simulated visitors and finished reports')
    .addHelpText('after', EXAMPLES)
    .action(demo);
  // The option's default is what --help shows, and the command's value is what is used.
  command.options.find(({ long }) => long === '--data-dir')!.default(ownDataDir());
  command.setOptionValueWithSource('dataDir', ownDataDir(), 'default');
}
