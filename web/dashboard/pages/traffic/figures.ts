import type { TrafficAnswer, TrafficFigures } from '../../../../contract/traffic.js';
import { compact, count, percent } from '../../../../report/format.js';
import { amount } from '../../../../report/goals.js';

export type Figure = keyof TrafficFigures;

interface Wording {
  label: string;
  format: (value: number) => string;
  /** For an axis. */
  brief: (value: number) => string;
}

function minutes(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole}s`;
  const [large, small, units] =
    whole < 3600 ? [whole / 60, whole % 60, 'ms'] : [whole / 3600, (whole / 60) % 60, 'hm'];
  return `${Math.floor(large)}${units[0]}${small >= 1 ? ` ${Math.floor(small)}${units[1]}` : ''}`;
}

export const FIGURES: Record<Figure, Wording> = {
  visits: { label: 'Visits', format: count, brief: compact },
  views: { label: 'Views', format: count, brief: compact },
  onePageShare: { label: 'One-page share', format: percent, brief: percent },
  engagedSeconds: { label: 'Engaged time', format: minutes, brief: minutes },
  conversions: { label: 'Conversions', format: count, brief: compact },
  value: {
    label: 'Value',
    format: (value) => (Math.abs(value) < 10_000 ? amount(value) : count(value)),
    brief: compact,
  },
};

export const FIGURE_NAMES = Object.keys(FIGURES) as Figure[];

export const UNKNOWN = '–';

export const formatted = (figure: Figure, value: number | null): string =>
  value === null ? UNKNOWN : FIGURES[figure].format(value);

/** Why an answer does not know a figure, if it does not. Such a figure is never shown as zero. */
export function whyUnknown(answer: TrafficAnswer, figure: Figure): string | undefined {
  if (answer[figure] === null) return answer.visits === 0 ? 'No visits' : 'Not measured';
  if (figure !== 'conversions' && figure !== 'value') return undefined;
  if (answer.goal === undefined) return 'No goal is set';
  return figure === 'value' && answer.conversions > 0 && answer.value === 0 ? 'None recorded' : undefined;
}

export interface FigureChange {
  text: string;
  tone: 'better' | 'worse' | 'level';
}

/** A share changes by points, and the rest by per cent. Nothing is a per cent of zero. */
export function changeOf(
  figure: Figure,
  now: number | null,
  before: number | null,
): FigureChange | undefined {
  if (now === null || before === null) return undefined;
  const isShare = figure === 'onePageShare';
  if (!isShare && before <= 0) return undefined;
  // Points are those between the two shares as they are shown.
  const size = Math.abs(
    isShare ? Math.round(100 * now) - Math.round(100 * before) : Math.round(100 * (now / before - 1)),
  );
  const unit = isShare ? ' pt' : '%';
  if (size === 0) return { text: `0${unit}`, tone: 'level' };
  return {
    text: `${now > before ? '+' : '−'}${compact(size)}${unit}`,
    tone: now > before === isShare ? 'worse' : 'better',
  };
}
