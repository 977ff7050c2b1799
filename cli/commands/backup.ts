import type { Command } from 'commander';

export function addBackupCommand(program: Command): void {
  program.command('backup');
}
