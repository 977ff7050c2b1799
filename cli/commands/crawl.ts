import type { Command } from 'commander';

export function addCrawlCommand(program: Command): void {
  program.command('crawl');
}
