import { describeGoals } from '../../analyzer/core/goals/index.js';
import { DEFAULT_END } from '../../demo/index.js';
import { contextOf } from './context.js';

/** What a report says of the goals, without training a colony. */
export function goalsIn(sessions, goals = [], { until, previous } = { until: DEFAULT_END }) {
  const context = contextOf(sessions, { goals, until });
  return describeGoals(context, {
    groups: [{ name: 'All' }],
    groupOfSession: new Uint8Array(context.traffic.views.count),
    previous,
  });
}

/** A visit from its steps: a path is a view, and any other word an event, as in `order=49`. */
export function visitOf(id, steps, start, fields = {}) {
  const timed = steps.split(' ').map((step, index) => ({ step, time: start + 10_000 * index }));
  const views = timed
    .filter(({ step }) => step.startsWith('/'))
    .map(({ step, time }) => ({ page: step, time }));
  const events = timed
    .filter(({ step }) => !step.startsWith('/'))
    .map(({ step, time }) => {
      const [name, value] = step.split('=');
      return { name, time, value: value && Number(value) };
    });
  return { id: String(id), views, events, ...fields };
}

/** So many visits of each kind, given as `[count, steps, fields]`, mixed evenly over two weeks. */
export function visitsOf(...kinds) {
  const span = 14 * 86_400_000;
  return kinds.flatMap(([count, steps, fields], kind) =>
    Array.from({ length: count }, (_, index) =>
      visitOf(
        `${kind}-${index}`,
        steps,
        Math.round(DEFAULT_END - span + ((index + 0.5) / count) * (span - 1e6)),
        fields,
      ),
    ),
  );
}
