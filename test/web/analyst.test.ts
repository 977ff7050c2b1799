import { expect, test, vi } from 'vitest';
import { createAnalyst } from '../../web/analyst/index.js';

const threads = vi.hoisted(() => ['missing.js', 'answering-thread.js']);

vi.mock('../../store/database.js', () => ({ addressOf: () => '' }));
vi.mock('piscina', async (original) => {
  const { Piscina } = await original();
  return {
    Piscina: class extends Piscina {
      constructor(options) {
        super({ ...options, filename: new URL(`../fixtures/${threads.shift()}`, import.meta.url).href });
      }
    },
  };
});

test('a thread that cannot start is logged, its questions are refused, and the next gets a new one', async () => {
  const error = vi.fn();
  const analyst = createAnalyst({}, { error });
  const answers = await Promise.allSettled([analyst.funnel({}, {}), analyst.funnel({}, {})]);
  expect(answers.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(error.mock.calls).toMatchObject([
    [{ err: { code: 'ERR_MODULE_NOT_FOUND' } }, 'the analyst thread failed'],
  ]);
  expect(await analyst.funnel({}, {})).toBe(7);
  await analyst.close();
});
