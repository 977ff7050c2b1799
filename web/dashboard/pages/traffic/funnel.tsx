import { eventOf } from '../../../../contract/goal.js';
import type { FunnelStep } from '../../../../contract/report/index.js';
import type { FunnelAnswer } from '../../../../contract/traffic.js';
import { Bar } from '../../../../report/charts/bars.js';
import { count, percent } from '../../../../report/format.js';
import { clipped } from '../../../../report/names.js';
import type { Shown } from './shown.js';
import { hrefOf } from './view.js';

/** A funnel, or a sentence on why there is none, or nothing until it is asked for. */
export type FunnelOutcome = FunnelAnswer | string | undefined;

const stepName = (step: string): string => (eventOf(step) === undefined ? step : `Event: ${eventOf(step)}`);

function whereTheyWent({ left, wentTo }: FunnelStep): string {
  const places = wentTo.slice(0, 2).map(({ page, visits }) => `${count(visits)} to ${clipped(page)}`);
  return [...(left > 0 ? [`${count(left)} left the site`] : []), ...places].join(' · ');
}

function Steps({ funnel: { steps, target, conversions, visits: all } }: { funnel: FunnelAnswer }) {
  const rows = [...steps, { step: target, visits: conversions, lost: 0, left: 0, wentTo: [] }];
  const widest = Math.max(...rows.map(({ visits }) => visits));
  return (
    <table class="tc-rows">
      <thead>
        <tr>
          <th scope="col">Step, and where the lost went</th>
          <th class="number" scope="col">
            Visits
          </th>
          <th class="number tc-minor" scope="col">
            Share
          </th>
          <th class="number" scope="col">
            Lost
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            <th scope="row">
              <Bar share={row.visits / widest}>
                <bdi>{stepName(row.step)}</bdi>
              </Bar>
              {row.lost > 0 && <bdi class="tc-under">{whereTheyWent(row)}</bdi>}
            </th>
            <td class="number">{count(row.visits)}</td>
            <td class="number muted tc-minor">{percent(row.visits / all)}</td>
            <td class="number">{row.lost > 0 && percent(row.lost / row.visits)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Its tabs also choose whose conversions the whole page counts. */
export function FunnelCard({ shown: { view, answer }, funnel }: { shown: Shown; funnel: FunnelOutcome }) {
  const { filter } = view;
  const isGuess = answer.goals.some(({ name, guessed }) => guessed && name === answer.goal);
  return (
    <section class="card tc-funnel" id="funnel">
      <div class="tc-card-top">
        <h2>
          The way to “<bdi>{answer.goal}</bdi>” {isGuess && <span class="badge">guessed goal</span>}
        </h2>
        {answer.goals.length > 1 && !filter.goal && !filter.did && (
          <nav class="tc-choices" aria-label="The goal that is counted">
            {answer.goals.map(({ name }, index) => (
              <a
                href={`${hrefOf(view, { filter: { ...filter, funnel: index > 0 ? name : undefined } })}#funnel`}
                aria-current={name === answer.goal || undefined}
              >
                {name}
              </a>
            ))}
          </nav>
        )}
      </div>
      {typeof funnel === 'object' ? (
        <>
          <Steps funnel={funnel} />
          <p class="tc-foot muted">
            {funnel.steps.length > 0
              ? 'A visit counts at each step that it took, and is lost where it took no later one.'
              : 'No steps before it are known. Name them in the goal’s setting, or wait for more conversions.'}
          </p>
        </>
      ) : (
        <p class="tc-nothing">
          {funnel ?? (
            <a href={`${hrefOf(view, { wantsFunnel: true })}#funnel`}>
              Follow these visits through the funnel
            </a>
          )}
        </p>
      )}
    </section>
  );
}
