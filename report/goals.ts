import type { VisitFilter } from '../contract/filter.js';
import { eventOf } from '../contract/goal.js';
import { everyChange } from '../contract/report/changes.js';
import type { GoalReport, Leak, Report } from '../contract/report/index.js';
import { largest } from '../support/arrays.js';
import { forecastLabels } from './coverage.js';
import { between, count, percent, plural, roughly } from './format.js';
import { clipped } from './names.js';
import { say, type Sentence } from './sentence.js';

// A goal in words, for the page and the mail alike.

/** A step that more of all visits take is browsing, and that most go elsewhere from it is no news. */
const MOST_AT_LATE_STEP = 0.25;

/** Values are in the site's own currency, which Trailcast does not know. */
export const amount = (value: number): string =>
  value.toLocaleString('en', {
    minimumFractionDigits: Number.isInteger(value) ? 0 : 2,
    maximumFractionDigits: 2,
  });

/** A step or a target: an event, a pattern, or a page that goes by its title. */
export function stepSentence(step: string): Sentence {
  const event = eventOf(step);
  if (event !== undefined) return [`the event “${clipped(event)}”`];
  return step.includes('*') ? [clipped(step)] : [{ page: step }];
}

export function reachedSentence({ name, reached, rate, value, conversionsNeeded }: GoalReport): string {
  const share = conversionsNeeded > 0 ? '' : ` (${percent(rate.value)})`;
  return `${plural(reached, 'visit')}${share} reached “${clipped(name)}”${value ? `, worth ${amount(value)}` : ''}.`;
}

/** For a goal with too few conversions. */
export function shortfallSentence({ reached, conversionsNeeded }: GoalReport): string {
  if (reached === 0) return 'Check how its page or event is spelled, unless the goal is new.';
  return `That is too few to forecast or explain. It takes ${count(conversionsNeeded)} more.`;
}

function expectationSentence(report: Report, { forecast }: GoalReport): string {
  if (!forecast) return '';
  const { from, day, week, value } = forecast;
  const when = forecastLabels(report, from);
  const worth = value ? `, worth about ${roughly(value.week.expected)}` : '';
  return `Expect about ${roughly(day.expected)} ${when.day} (likely ${between(day)}), and ${roughly(week.expected)} ${when.week} (likely ${between(week)})${worth}.`;
}

export function guessSentence({ target }: GoalReport): Sentence {
  return [
    'No goal is set, so Trailcast guessed that it is ',
    ...stepSentence(target),
    '. Name your own in the settings, or with --goal.',
  ];
}

/** How the goal's forecasts have done: the published ones, or else rehearsals. */
export function checksSentence({ checks, rehearsed }: GoalReport): string | undefined {
  const last = checks.findLast(({ span }) => span === 'day');
  const held = checks.filter(
    ({ forecast, reached }) => reached >= forecast.low && reached <= forecast.high,
  ).length;
  if (last)
    return `The last day’s forecast was ${between(last.forecast)}, and ${count(last.reached)} came. ${held} of ${plural(checks.length, 'range')} have held; the aim is 8 in 10.`;
  return rehearsed.checked > 0
    ? `Tried on this site’s past days, ${rehearsed.held} of ${plural(rehearsed.checked, 'range')} held; the aim is 8 in 10.`
    : undefined;
}

export function leakSentence({ kind, at, from, device, visits, lost, usualRate, atStake }: Leak): Sentence {
  const who = say`${percent(lost / visits)} of the ${{ count: visits }} ${device ? `${clipped(device)} ` : ''}visits`;
  const stake = ` That gap goes with about ${plural(atStake, 'conversion', roughly)} fewer.`;
  if (kind === 'stall') {
    const beside = device ? 'on other devices' : 'at comparable steps';
    return [
      ...who,
      ' that came along the way to ',
      ...stepSentence(at),
      ` got no further, against ${percent(usualRate)} ${beside}.${stake}`,
    ];
  }
  const way =
    from === undefined
      ? say`clicked through to ${{ page: at }}`
      : say`went from ${{ page: from }} to ${{ page: at }}`;
  return [
    ...who,
    ' that ',
    ...way,
    ` ended there, against ${usualRate === 0 ? 'none' : `${percent(usualRate)} or less`} on most pages.${stake}`,
  ];
}

/** The step, of the named goal or of any, that has begun to lose more visits. */
export function worseningStep({ insights }: Report, name?: string): string | undefined {
  return everyChange(insights.changes).find(
    ({ kind, goal, level, usualLevel }) => kind === 'step' && goal === (name ?? goal) && level > usualLevel,
  )?.step;
}

export function noLeakSentence(report: Report, { name, funnel }: GoalReport): Sentence {
  const worse = worseningStep(report, name);
  if (worse)
    return [
      'No page or step has been a leak all along, but ',
      ...stepSentence(worse),
      ' now loses more visits than it did.',
    ];
  const none = 'No page or step stands out as a leak.';
  const late = funnel.filter(
    ({ step, visits }) => step !== '/' && visits <= MOST_AT_LATE_STEP * report.data.sessions,
  );
  const step = largest(late, 1, ({ lost }) => lost).at(0);
  if (funnel.length < 2 || !step?.lost) return [none];
  const took: VisitFilter = { funnel: name, did: 'step', at: [step.step] };
  const [lost, visits] = [
    { count: step.lost, visits: { ...took, did: 'lost' as const } },
    { count: step.visits, visits: took },
  ];
  return [
    `${none} Near the goal, the largest ordinary loss is at `,
    ...stepSentence(step.step),
    ...say`, where ${lost} of ${visits} visits get no nearer.`,
  ];
}

export const ASSOCIATION =
  'These places go with lost conversions, which does not prove that they cause them.';

/** What leads the first screen and the mail. */
export function goalSentences(report: Report, goal: GoalReport): Sentence[] {
  const leak = goal.leaks.at(0);
  return [
    [reachedSentence(goal)],
    [goal.conversionsNeeded > 0 ? shortfallSentence(goal) : expectationSentence(report, goal)],
    goal.conversionsNeeded > 0 ? [] : leak ? leakSentence(leak) : noLeakSentence(report, goal),
    goal.guessed ? guessSentence(goal) : [],
  ].filter((sentence) => sentence.some(Boolean));
}
