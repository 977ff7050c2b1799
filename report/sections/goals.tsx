import type { VNode } from 'preact';
import type { GoalReport } from '../../contract/report/index.js';
import { dailyPoints, LineChart } from '../charts/line.js';
import { useReport, useTable } from '../context.js';
import { forecastLabels } from '../coverage.js';
import { between, compact, percent } from '../format.js';
import {
  amount,
  checksSentence,
  guessSentence,
  leakSentence,
  noLeakSentence,
  shortfallSentence,
  stepSentence,
} from '../goals.js';
import { About, Count, Download, Empty, Expected, SampleBadge, Stat, Words } from '../parts.js';

import { Funnel, Leaks } from './funnel.js';
import { GoalRates } from './goal-rates.js';

function Figures({ goal, isBrief }: { goal: GoalReport; isBrief?: boolean }): VNode {
  const { report } = useReport();
  const { conversionsNeeded } = goal;
  const [{ reached, rate, value, ...forecasts }] = useTable('goals', { name: goal.name }).rows;
  const { day, week, weekValue }: Partial<typeof forecasts> = conversionsNeeded > 0 ? {} : forecasts;
  return (
    <dl class="stats">
      <Stat
        label="Conversions"
        value={<Count of={reached} visits={{ goal: goal.name }} />}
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
          note={
            weekValue && `${between(weekValue)} expected ${forecastLabels(report, goal.forecast!.from).week}`
          }
        />
      )}
      {day && <Expected label="Expected" from={goal.forecast!.from} span="day" range={day} />}
      {week && <Expected label="Expected" from={goal.forecast!.from} span="week" range={week} />}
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
  const { report } = useReport();
  const leaks = useTable('leaks', { goal: goal.name });
  const [leak] = leaks.rows;
  return (
    <div class="card">
      <div class="heading">
        <GoalTitle goal={goal} />
        <a class="download small" href="#goals">
          Details
        </a>
      </div>
      <Figures goal={goal} isBrief />
      {goal.conversionsNeeded > 0 && <p class="muted">{shortfallSentence(goal)}</p>}
      {leak && (
        <p class="notice warn small">
          <About source={leaks} row={leak}>
            <Words sentence={leakSentence(leak)} />
          </About>
          <SampleBadge source={leaks} />
        </p>
      )}
      {!leak && goal.conversionsNeeded === 0 && (
        <p class="muted small">
          <Words sentence={noLeakSentence(report, goal)} />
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

function GoalDetails({ goal }: { goal: GoalReport }): VNode {
  const isEnough = goal.conversionsNeeded === 0;

  return (
    <div class="stack">
      {isEnough && <Leaks goal={goal} />}
      {goal.funnel.length > 0 && <Funnel goal={goal} />}
      <GoalRates goal={goal} />
    </div>
  );
}

function GoalSection({ goal, isMain }: { goal: GoalReport; isMain: boolean }): VNode {
  const isEnough = goal.conversionsNeeded === 0;
  const daily = dailyPoints(goal.days, ({ reached }) => reached);
  const hasDetails = isEnough || goal.funnel.length > 0;
  return (
    <>
      <div class="card">
        <div class="heading">
          <GoalTitle goal={goal} />
          <Download source={{ name: 'goals', where: { name: goal.name } }} />
          <p class="muted small">
            <Words
              sentence={[
                'Visits that reach ',
                ...stepSentence(goal.target),
                '. ',
                (isEnough ? checksSentence(goal) : shortfallSentence(goal)) ?? '',
              ]}
            />
          </p>
        </div>
        <Figures goal={goal} />
        {isEnough && goal.days.length > 2 && (
          <LineChart
            description={`Conversions on each of ${goal.days.length} whole days`}
            labels={daily.labels}
            series={[{ name: 'Conversions', values: daily.values }]}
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
