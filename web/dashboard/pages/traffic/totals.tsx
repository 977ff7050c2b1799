import type { Outlook, Standing, TodaysPace } from '../../../../contract/outlook.js';
import type { Site } from '../../../../contract/site/index.js';
import { between, count, percent, plural } from '../../../../report/format.js';
import { clockAt } from '../../../../support/zones.js';
import { when } from '../../parts.js';
import {
  changeOf,
  type Figure,
  FIGURE_NAMES,
  type FigureChange,
  FIGURES,
  formatted,
  UNKNOWN,
  whyUnknown,
} from './figures.js';
import type { Shown } from './shown.js';
import { hrefOf } from './view.js';

export function ChangeMark({ change }: { change?: FigureChange }) {
  return change ? <span class={`tc-change tc-${change.tone}`}>{change.text}</span> : null;
}

function Total({ shown, figure }: { shown: Shown; figure: Figure }) {
  const { view, answer, comparison } = shown;
  const unknown = whyUnknown(answer, figure);
  const other = comparison?.answer;
  const before = other && !whyUnknown(other, figure) ? other[figure] : null;
  const rate =
    figure === 'conversions' && !unknown && answer.visits > 0 && percent(answer.conversions / answer.visits);
  return (
    <a href={hrefOf(view, { figure })} aria-current={figure === view.figure || undefined}>
      <span class="tc-total-name">{FIGURES[figure].label}</span>
      <span>
        <span class="tc-figure">{unknown ? UNKNOWN : formatted(figure, answer[figure])}</span>
        {rate && <span class="muted small" title="Of all these visits">{` ${rate}`}</span>}
      </span>
      <span class="muted small">
        {unknown ??
          (before !== null && (before !== 0 || answer[figure] !== 0) && (
            <>
              <ChangeMark change={changeOf(figure, answer[figure], before)} />{' '}
              <span class="tc-nowrap">from {formatted(figure, before)}</span>
            </>
          ))}
      </span>
    </a>
  );
}

export function Totals({ shown }: { shown: Shown }) {
  return (
    <nav class="tc-totals" aria-label="What the chart shows">
      {FIGURE_NAMES.map((figure) => (
        <Total shown={shown} figure={figure} />
      ))}
    </nav>
  );
}

const STANDINGS: Record<Standing, [tone: string, words: string]> = {
  'far-below': ['bad', 'far below'],
  below: ['', 'below'],
  within: ['', 'within'],
  above: ['', 'above'],
  'far-above': ['warn', 'far above'],
};

function PaceLine({ pace, noun, site }: { pace: TodaysPace; noun: string; site: Site }) {
  const [tone, words] = STANDINGS[pace.verdict];
  const { evidence } = pace;
  // A morning's rush can hide an afternoon's silence, so the stretch that shows it is told.
  const told = evidence ?? pace;
  return (
    <span class={tone && `tc-alarm ${tone}`}>
      <b>{plural(told.count, noun)}</b>
      {told.since !== pace.since &&
        ` since ${told.since > pace.since ? clockAt(told.since, site.timeZone) : when(told.since, site)}`}
      , {words} the {between(told.range, count)} expected by {site.simulated ? 'then' : 'now'}.
    </span>
  );
}

export function TodaysLine({
  until,
  visits,
  conversions,
  site,
}: NonNullable<Outlook['today']> & { site: Site }) {
  return (
    <p class="tc-today">
      <span class="tc-today-name">Today{site.simulated && `, up to ${clockAt(until, site.timeZone)}`}</span>
      <PaceLine pace={visits} noun="visit" site={site} />
      {conversions && <PaceLine pace={conversions} noun="conversion" site={site} />}
    </p>
  );
}
