// What the commands for tokens and for shared links have in common.
import type { Command } from 'commander';
import type { TokenKind } from '../store/tokens/index.js';
import { UserError } from '../support/errors.js';
import { addDatabaseOptions, type DatabaseOptions, readIfAny, withDatabase } from './database.js';

/** Adds `list` and `revoke` to a command. */
export function addKeyCommands(parent: Command, kind: TokenKind): void {
  addDatabaseOptions(parent.command('list'))
    .description(`list the ${kind}s: id, date, site and name`)
    .action(async (options: DatabaseOptions) => {
      const { listTokens } = await import('../store/tokens/index.js');
      const tokens = (await readIfAny(options, (database) => listTokens(database, kind))) ?? [];
      for (const { id, createdAt, site = '(all)', name } of tokens)
        console.log([id, createdAt.toISOString().slice(0, 10), site, name].join('\t'));
    });

  addDatabaseOptions(parent.command('revoke <id>'))
    .description(`end a ${kind} at once`)
    .action(async (id: string, options: DatabaseOptions) => {
      const { revokeToken } = await import('../store/tokens/index.js');
      if (await withDatabase(options, (database) => revokeToken(database, id, kind))) return;
      throw new UserError(
        `There is no ${kind} with the id "${id}"; run "trailcast ${parent.name()} list" to see them.`,
      );
    });
}
