import type { Request } from 'express';
import type { Logger } from 'pino';
import { isOutage, isOutOfSpace } from '../store/errors.js';
import { messageOf, UserError } from '../support/errors.js';

export const DATABASE_AWAY =
  'MongoDB does not answer; try again soon, and if it lasts, check that it is running.';

/** A user's mistake that has an HTTP status of its own. */
export class Refusal extends UserError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const isReading = ({ method }: Request): boolean => method === 'GET' || method === 'HEAD';

export const isForPrograms = ({ originalUrl }: Request): boolean => /^\/(api\/|metrics)/i.test(originalUrl);

export const isLocal = (url: string): boolean =>
  /^((.+\.)?localhost|127\.[\d.]+|\[::1\])$/.test(URL.parse(url)?.hostname ?? '');

/** Every value that a form or a query gives for a name. Always text, so never a database operator. */
export function fields(source: unknown, name: string): string[] {
  const value = (source as Record<string, unknown> | undefined)?.[name];
  return [value].flat().filter((item) => typeof item === 'string');
}

export function field(source: unknown, name: string): string {
  return fields(source, name)[0] ?? '';
}

/** What to answer for an error. Those that are not the user's go to the log and are not shown. */
export function explain(error: unknown, logger: Logger): { status: number; message: string } {
  if (isOutage(error)) return { status: 503, message: DATABASE_AWAY };
  if (isOutOfSpace(error)) return { status: 507, message: "MongoDB's disk is full; free some room on it." };
  // Express and its body parser mark a bad request with a status too.
  const { status = error instanceof UserError ? 400 : 500 } = error as { status?: number };
  if (status < 500) return { status, message: messageOf(error) };
  logger.error({ err: error }, 'a request failed');
  return { status: 500, message: "Something went wrong; the server's log says what." };
}
