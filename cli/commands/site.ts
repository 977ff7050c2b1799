import type { Command } from 'commander';

export function addSiteCommand(program: Command): void {
  program.command('site');
}
