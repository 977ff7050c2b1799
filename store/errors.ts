import { MongoNetworkError, MongoServerError, MongoServerSelectionError } from 'mongodb';
import { UserError } from '../support/errors.js';

export const DUPLICATE_KEY = 11000;
const UNAUTHORIZED = 13;
const OUT_OF_DISK_SPACE = 14031;
/** Shutting down, stepping down, or no longer the primary. */
const CHANGING_OVER = new Set<unknown>([91, 189, 10107, 11600, 11602, 13435, 13436]);

export class NoAnswer extends UserError {
  constructor(
    message = 'MongoDB has stopped answering; check that it is running, and run the command again.',
  ) {
    super(message);
  }
}

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof MongoServerError && error.code === DUPLICATE_KEY;
}

/** MongoDB was away, so the same work may succeed later. */
export function isOutage(error: unknown): boolean {
  // A bulk write wraps whatever broke it off as if the server had said it.
  if (error instanceof MongoServerError)
    return CHANGING_OVER.has(error.code) || isOutage(error.errorResponse);
  if ([MongoNetworkError, MongoServerSelectionError, NoAnswer].some((kind) => error instanceof kind))
    return true;
  // The driver passes on the socket's own error where a large write is cut.
  const { code } = (error ?? {}) as NodeJS.ErrnoException;
  return code === 'EPIPE' || code === 'ECONNRESET';
}

export function isOutOfSpace(error: unknown): boolean {
  if (!(error instanceof MongoServerError)) return false;
  return error.code === OUT_OF_DISK_SPACE || /No space left on device/i.test(error.message);
}

/** For a command: the failures of MongoDB that its user can mend become a sentence, and others stay. */
export function inPlainWords(error: unknown): unknown {
  if (error instanceof UserError) return error;
  const say = (sentence: string) => new UserError(sentence, { cause: error });
  if (isOutOfSpace(error))
    return say("MongoDB's disk has too little room; see that 1 GB is free there, and run the command again.");
  if (isOutage(error))
    return say(
      'MongoDB went away before the command was done; check that it is running and run the command again, which keeps what was stored.',
    );
  if (error instanceof MongoServerError && error.code === UNAUTHORIZED)
    return say('MongoDB denied access; give MONGODB_URI a user with the readWrite role.');
  return error;
}
