import { MongoNetworkError, MongoServerError, MongoServerSelectionError } from 'mongodb';

export const DUPLICATE_KEY = 11000;
/** Shutting down, stepping down, or no longer the primary. */
const CHANGING_OVER = new Set<unknown>([91, 189, 10107, 11600, 11602, 13435, 13436]);

export function isDuplicateKey(error: unknown): boolean {
  return error instanceof MongoServerError && error.code === DUPLICATE_KEY;
}

/** MongoDB was away, so the same work may succeed later. */
export function isOutage(error: unknown): boolean {
  if (error instanceof MongoServerError) return CHANGING_OVER.has(error.code);
  return error instanceof MongoNetworkError || error instanceof MongoServerSelectionError;
}
