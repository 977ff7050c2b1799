import type { OutcomeRow } from '../../../contract/report/index.js';
import type { AnalysisContext } from '../run/context.js';
import { LAYOUT, type OutcomeModel, questionsIn } from './model.js';
import { questionOf } from './visits.js';

/** Learns the chances of leaving and of each goal, a task for each, and scores them from `holdoutStart` on. */
export async function trainOutcomes(
  { traffic, goals, runner, settings }: AnalysisContext,
  holdoutStart: number | undefined,
): Promise<{ model: OutcomeModel; rows: OutcomeRow[] }> {
  const results = await Promise.all(
    [undefined, ...goals].map(async (goal) => {
      const question = questionOf(traffic, goal);
      const { learned, score } = await runner.run('learnOutcome', {
        question,
        holdoutStart,
        seed: settings.seed,
      });
      const forecaster = score?.verdict === 'worse' ? 'counting' : 'trails';
      return {
        question: { goal: goal && { name: goal.name, target: goal.target }, forecaster, learned } as const,
        rows: score ? [{ goal: goal?.name, published: forecaster, ...score } as const] : [],
      };
    }),
  );
  return {
    model: { layout: LAYOUT, questions: results.map(({ question }) => question) },
    rows: results.flatMap(({ rows }) => rows),
  };
}

/** Scores an earlier model on the sessions from `from` on. A goal is known by its target, since names change. */
export async function checkOutcomes(
  { traffic, goals, runner }: AnalysisContext,
  model: OutcomeModel | undefined,
  from: number,
): Promise<OutcomeRow[]> {
  const rows = await Promise.all(
    [undefined, ...goals].map(async (goal) => {
      const stored = questionsIn(model).find((question) => question.goal?.target === goal?.target);
      if (!stored) return [];
      const question = questionOf(traffic, goal);
      const score = await runner.run('scoreOutcome', { question, learned: stored.learned, from });
      return score ? [{ goal: goal?.name, published: stored.forecaster, ...score }] : [];
    }),
  );
  return rows.flat();
}
