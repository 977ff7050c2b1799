/** A failure that the user can mend. Its message is one plain sentence that says what to do. */
export class UserError extends Error {
  override name = 'UserError';
}

/** Mistakes in what was typed, each under the name of its field, so that a form can show it there. */
export class FieldError extends UserError {
  constructor(
    readonly problems: Record<string, string>,
    message = Object.values(problems).join(' '),
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
