import type { Command } from 'commander';

export function addEraseCommand(program: Command): void {
  program.command('erase');
}
