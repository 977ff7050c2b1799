import type { Command } from 'commander';
import { runUntilStopped } from '../lifecycle.js';
import { addServiceOptions, serve, type ServiceOptions } from '../service.js';

export function addServeCommand(program: Command): void {
  addServiceOptions(program.command('serve'))
    .description('run the collector, the dashboard and the nightly jobs')
    .addHelpText(
      'after',
      `
Examples:
  trailcast serve
  trailcast serve --public-url https://stats.example.com --trust-proxy loopback
  MONGODB_URI=mongodb://db1,db2,db3/trailcast trailcast serve --host 0.0.0.0 --no-jobs`,
    )
    .action(async (options: ServiceOptions) => {
      const service = await serve(options);
      const stopped = runUntilStopped(service);
      console.error(service.dashboard.welcome(options.publicUrl || service.url));
      console.log(`Trailcast is listening on ${service.url}`);
      await stopped;
    });
}
