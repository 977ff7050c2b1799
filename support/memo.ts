/**
 * Remembers a function's answers by its text argument, and forgets them all once they fill
 * `maxCharacters`. That is cheaper for each hit than keeping them in order of use.
 */
export function memoize<Context extends object, Answer>(
  compute: (text: string, context: Context) => Answer,
  maxCharacters: number,
): (text: string, context: Context) => Answer {
  const ENTRY_OVERHEAD = 40;
  let answersByContext = new WeakMap<Context, Map<string, Answer>>();
  let characters = 0;
  return (text, context) => {
    let answers = answersByContext.get(context);
    const known = answers?.get(text);
    if (known !== undefined) return known;
    characters += text.length + ENTRY_OVERHEAD;
    if (characters > maxCharacters) {
      answersByContext = new WeakMap();
      answers = undefined;
      characters = 0;
    }
    if (!answers) answersByContext.set(context, (answers = new Map<string, Answer>()));
    // A slice keeps the whole of its parent alive, such as a chunk of a log. Joining makes a copy.
    const copy = ` ${text}`.slice(1);
    const answer = compute(copy, context);
    answers.set(copy, answer);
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
