import type { VNode } from 'preact';
import { eventOf } from '../../contract/goal.js';
import type { Breakdown, ConversionRate, FunnelStep, GoalReport } from '../../contract/report/index.js';
import { Bar, Meter } from '../charts/bars.js';
import { LineChart } from '../charts/line.js';
import { useReport } from '../context.js';
import { between, capitalised, compact, count, date, percent, roughly } from '../format.js';
import {
  amount,
  ASSOCIATION,
  checksSentence,
  expectationSentence,
  funnelRows,
  guessSentence,
  leakSentence,
  noLeakSentence,
  stepSentence,
} from '../goals.js';
import { clipped } from '../names.js';
import { Card, Empty, PageName, Pair, Stat, Table, Words } from '../parts.js';
import { say, type Sentence } from '../sentence.js';

const BREAKDOWNS: [Breakdown, string][] = [
  ['channel', 'Channel'],
  ['campaign', 'Campaign'],
  ['source', 'Source'],
  ['entry', 'Entry page'],
  ['device', 'Device'],
  ['group', 'Group'],
];
const ROWS_SHOWN = 5;

function Figures({ goal, isBrief }: { goal: GoalReport; isBrief?: boolean }): VNode {
  const { reached, rate, value, conversionsNeeded } = goal;
  const forecast = conversionsNeeded > 0 ? undefined : goal.forecast;
  return (
    <dl class="stats">
      <Stat
        label="Conversions"
        value={count(reached)}
        note={
          isBrief && value !== 0
            ? `worth ${amount(value)}`
            : conversionsNeeded > 0
              ? undefined
              : `${percent(rate.value)} of visits`
        }
      />
      {value !== 0 && !isBrief && (
        <Stat
          label="Their value"
          value={amount(value)}
          note={forecast?.value && `next week ${between(forecast.value.week)}`}
        />
      )}
      {forecast && (
        <Stat
          label={isBrief ? 'Next day' : 'Expected, next day'}
          value={roughly(forecast.day.expected)}
          note={`likely ${between(forecast.day)}`}
        />
      )}
      {forecast && (
        <Stat
          label={isBrief ? 'Next week' : 'Expected, next week'}
          value={roughly(forecast.week.expected)}
          note={`likely ${between(forecast.week)}`}
        />
      )}
    </dl>
  );
}

function GoalTitle({ goal }: { goal: GoalReport }): VNode {
  return (
    <h3>
      Goal: <bdi>{goal.name}</bdi> {goal.guessed && <span class="badge warn">Guessed</span>}
    </h3>
  );
}

/** The main goal, on the first screen. */
export function GoalHeadline({ goal }: { goal: GoalReport }): VNode {
  const [leak] = goal.leaks;
  return (
    <div class="card">
      <div class="heading">
        <GoalTitle goal={goal} />
        <a class="download small" href="#goals">
          Details
        </a>
      </div>
      <Figures goal={goal} isBrief />
      {goal.conversionsNeeded > 0 && <p class="muted">{expectationSentence(goal)}</p>}
      {leak && (
        <p class="notice warn small">
          {' '}
          <Words sentence={leakSentence(leak)} />{' '}
        </p>
      )}
      {!leak && goal.conversionsNeeded === 0 && (
        <p class="muted small">
          <Words sentence={noLeakSentence(goal)} />
        </p>
      )}
      {goal.guessed && (
        <p class="muted small">
          <Words sentence={guessSentence(goal)} />
        </p>
      )}
    </div>
  );
}

function StepName({ step }: { step: string }): VNode {
  const event = eventOf(step);
  return event === undefined ? <Words sentence={stepSentence(step)} /> : <bdi>Event: {clipped(event)}</bdi>;
}

function whereTheyWent({ lost, left, wentTo }: FunnelStep): Sentence {
  const others = lost - left - wentTo.reduce((total, { visits }) => total + visits, 0);
  const parts: Sentence[] = [
    ...(left > 0 ? [[`${count(left)} left the site`]] : []),
    ...wentTo.map(({ page, visits }) => say`${count(visits)} to ${{ page }}`),
    ...(others > 0 ? [[`${count(others)} elsewhere`]] : []),
  ];
  return parts.flatMap((part, index) => (index > 0 ? [' · ', ...part] : part));
}

function Funnel({ goal }: { goal: GoalReport }): VNode {
  const rows = funnelRows(goal);
  const widest = Math.max(...rows.map(({ visits }) => visits));
  const origin = goal.steps ? 'The steps are yours.' : 'The steps that converting visits have in common.';
  return (
    <Card
      title="The way to it"
      table="funnel"
      about={`${origin} A visit counts at each one it took, and is lost where it took no later one.`}
    >
      <Table
        rows={rows}
        shown={rows.length}
        columns={[
          {
            heading: 'Step, and where the lost went',
            cell: (row) => (
              <>
                <Bar share={row.visits / widest}>
                  <StepName step={row.step} />
                </Bar>
                {row.lost > 0 && (
                  <p class="detail muted small">
                    <Words sentence={whereTheyWent(row)} />
                  </p>
                )}
              </>
            ),
          },
          { heading: 'Visits', cell: ({ visits }) => count(visits) },
          {
            heading: 'Lost',
            cell: ({ lost, visits }) =>
              lost > 0 && <Pair main={percent(lost / visits)} under={count(lost)} />,
          },
        ]}
      />
    </Card>
  );
}

function Leaks({ goal }: { goal: GoalReport }): VNode {
  const { leaks } = goal;
  return (
    <Card
      title="Where the chance falls most"
      table="leaks"
      about={leaks.length > 0 && `By the conversions at stake. ${ASSOCIATION}`}
    >
      {leaks.length === 0 ? (
        <p class="muted">
          <Words sentence={noLeakSentence(goal)} />
        </p>
      ) : (
        <ol class="items">
          {leaks.map((leak, index) => (
            <li>
              <span class="token warn">{index + 1}</span>
              <Words sentence={leakSentence(leak)} />
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

function Rates({ by, title, rows }: { by: Breakdown; title: string; rows: ConversionRate[] }): VNode {
  // The wide interval of a handful of visits must not flatten the other bars.
  const highest =
    Math.max(...rows.slice(0, ROWS_SHOWN).map(({ rate }) => Math.min(rate.high, 2 * rate.value))) || 1;
  const scaled = (share: number): number => Math.min(1, share / highest);
  const name = ({ name: text, rate }: ConversionRate) => (
    <>
      {by === 'entry' ? (
        <PageName page={text} />
      ) : (
        <bdi>{by === 'channel' || by === 'device' ? capitalised(text) : clipped(text)}</bdi>
      )}
      <Meter share={scaled(rate.value)} range={{ low: scaled(rate.low), high: scaled(rate.high) }} />
    </>
  );
  return (
    <Card
      title={`By ${title.toLowerCase()}`}
      table="goal-rates"
      about={by === 'group' && 'Groups hold only visits of two or more pages, so their rates run higher.'}
    >
      <Table
        rows={rows}
        shown={ROWS_SHOWN}
        columns={[
          { heading: title, cell: name },
          {
            heading: 'Converted',
            cell: ({ reached, visits }) => <Pair main={count(reached)} under={`of ${count(visits)}`} />,
          },
          {
            heading: 'Rate',
            cell: ({ rate }) => <Pair main={percent(rate.value)} under={between(rate, percent)} />,
          },
        ]}
      />
    </Card>
  );
}

function GoalDetails({ goal }: { goal: GoalReport }): VNode {
  const isEnough = goal.conversionsNeeded === 0;
  const breakdowns = BREAKDOWNS.filter(([by]) => (goal.rates[by]?.length ?? 0) > 1);
  return (
    <div class="stack">
      {isEnough && <Leaks goal={goal} />}
      {goal.funnel.length > 0 && <Funnel goal={goal} />}
      <div class="columns">
        {breakdowns.map(([by, title]) => (
          <Rates by={by} title={title} rows={goal.rates[by]!} />
        ))}
      </div>
    </div>
  );
}

function GoalSection({ goal, isMain }: { goal: GoalReport; isMain: boolean }): VNode {
  const isEnough = goal.conversionsNeeded === 0;
  const hasDetails = isEnough || goal.funnel.length > 0;
  return (
    <>
      <div class="card">
        <div class="heading">
          <GoalTitle goal={goal} />
          <p class="muted small">
            <Words
              sentence={[
                'Visits that reach ',
                ...stepSentence(goal.target),
                '. ',
                (isEnough ? checksSentence(goal) : expectationSentence(goal)) ?? '',
              ]}
            />
          </p>
        </div>
        <Figures goal={goal} />
        {isEnough && goal.days.length > 2 && (
          <LineChart
            description={`Conversions on each of the last ${goal.days.length} whole days`}
            labels={goal.days.map(({ day }) => date(day, 'short'))}
            series={[{ name: 'Conversions', values: goal.days.map(({ reached }) => reached) }]}
            format={compact}
            height={84}
            caption="Conversions a day"
          />
        )}
      </div>
      {hasDetails && isMain && <GoalDetails goal={goal} />}
      {hasDetails && !isMain && (
        <details>
          <summary>
            The way to “<bdi>{goal.name}</bdi>”, and who gets there
          </summary>
          <GoalDetails goal={goal} />
        </details>
      )}
    </>
  );
}

export function Goals(): VNode {
  const { goals } = useReport().report;
  if (goals.length === 0) {
    return (
      <Empty>
        No goal is set, and no purchase, thank-you page or download was seen. Name one in the site’s settings,
        or with --goal.
      </Empty>
    );
  }
  return (
    <>
      {goals.map((goal, index) => (
        <GoalSection goal={goal} isMain={index === 0} />
      ))}
    </>
  );
}
