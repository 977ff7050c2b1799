/** A failure that the user can mend. Its message is one plain sentence that says what to do. */
export class UserError extends Error {
  override name = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
