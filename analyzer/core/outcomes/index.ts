import type { OutcomeRow } from '../../../contract/report/index.js';
import type { AnalysisContext } from '../run/context.js';
import type { SiteText } from '../text/index.js';
import { isUsable, LAYOUT, type OutcomeModel } from './model.js';
import { topicsOf } from './topics.js';
import { questionOf } from './visits.js';

/** Learns the chances of leaving and of each goal, a task for each, and scores them from `holdoutStart` on. */
export async function trainOutcomes(
  { traffic, goals, runner, settings }: AnalysisContext,
  text: SiteText,
  holdoutStart: number | undefined,
): Promise<{ model: OutcomeModel; rows: OutcomeRow[] }> {
  const topics = topicsOf(text);
  const results = await Promise.all(
    [undefined, ...goals].map(async (goal) => {
      const question = questionOf(traffic, topics, goal);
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
    model: {
      layout: LAYOUT,
      topics,
      sections: traffic.sections.names,
      questions: results.map(({ question }) => question),
    },
    rows: results.flatMap(({ rows }) => rows),
  };
}

/** Scores an earlier model on the sessions from `from` on. A goal is known by its target, since names change. */
export async function checkOutcomes(
  { traffic, goals, runner }: AnalysisContext,
  text: SiteText,
  model: OutcomeModel | undefined,
  from: number,
): Promise<OutcomeRow[]> {
  if (!isUsable(model)) return [];
  const topics = topicsOf(text);
  const rows = await Promise.all(
    [undefined, ...goals].map(async (goal) => {
      const stored = model.questions.find((question) => question.goal?.target === goal?.target);
      if (!stored) return [];
      const question = questionOf(traffic, topics, goal, model.sections);
      const score = await runner.run('scoreOutcome', { question, learned: stored.learned, from });
      return score ? [{ goal: goal?.name, published: stored.forecaster, ...score }] : [];
    }),
  );
  return rows.flat();
}
