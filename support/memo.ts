/**
 * Remembers a function's answers by its text argument, in two generations of up to `maxCharacters` each: what is
 * not asked for during one is forgotten. That is cheaper for each hit than keeping them in order of use.
 */
export function memoize<Context extends object, Answer>(
  compute: (text: string, context: Context) => Answer,
  maxCharacters: number,
): (text: string, context: Context) => Answer {
  const ENTRY_OVERHEAD = 40;
  let recent = new WeakMap<Context, Map<string, Answer>>();
  let older = new WeakMap<Context, Map<string, Answer>>();
  let characters = 0;
  return (text, context) => {
    const known = recent.get(context)?.get(text);
    if (known !== undefined) return known;
    // A slice would keep its whole parent alive, such as a chunk of a log, and V8 is slow to compare one.
    const copy = structuredClone(text);
    const answer = older.get(context)?.get(copy) ?? compute(copy, context);
    characters += text.length + ENTRY_OVERHEAD;
    if (characters > maxCharacters) [older, recent, characters] = [recent, new WeakMap(), 0];
    if (!recent.has(context)) recent.set(context, new Map());
    recent.get(context)!.set(copy, answer);
    return answer;
  };
}

/** The same, for a function of its text alone. */
export function memoizeText<Answer>(
  compute: (text: string) => Answer,
  maxCharacters: number,
): (text: string) => Answer {
  const [remembered, context] = [memoize(compute, maxCharacters), {}];
  return (text) => remembered(text, context);
}
