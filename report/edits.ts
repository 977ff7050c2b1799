import type { Report } from '../contract/report/index.js';
import { hasRisen } from './changes.js';
import { plural, roughly } from './format.js';
import { stepSentence, worseningStep } from './goals.js';
import { clipped } from './names.js';
import { say, type Sentence, visitCount } from './sentence.js';
import type { RowOf } from './tables/index.js';

type EditRow = RowOf<'edits'>;

export const EDITS_SHOWN = 3;

export function editAction({ kind, at, from = '', device }: EditRow): Sentence {
  switch (kind) {
    case 'leak':
      return [
        `Find out what stops ${device ? `${clipped(device)} ` : ''}visits at `,
        ...stepSentence(at),
        '.',
      ];
    case 'mend':
      return say`Mend the link from ${{ page: from }} to ${{ page: at }}.`;
    case 'redirect':
      return say`Redirect ${{ page: at }}.`;
    case 'link':
      return say`Link from ${{ page: from }} to ${{ page: at }}.`;
  }
}

/** Who came to harm, and what is at stake. */
export function editReason({ kind, visits, otherLinks = 0, conversions }: EditRow): Sentence {
  const harm = {
    leak: 'got no further',
    mend: `met a missing page${otherLinks > 0 ? `, by this link or ${plural(otherLinks, 'other')}` : ''}`,
    redirect: 'came to this missing page',
    link: 'went the long way round',
  }[kind];
  const stake = conversions
    ? `about ${plural(conversions, 'conversion', roughly)}`
    : 'less than one conversion';
  return [...visitCount(visits), ` ${harm}${conversions === undefined ? '' : `, with ${stake} at stake`}.`];
}

/** A fault that is too young to have lasted. */
function newFault(report: Report): Sentence | undefined {
  const { changes, brokenLinks } = report.insights;
  if (report.data.known?.isSilent) return ['why no visits are recorded'];
  const step = worseningStep(report);
  if (step) return ['the losses at ', ...stepSentence(step)];
  const link = brokenLinks.top.find(({ isNew }) => isNew);
  if (link) return say`the broken link from ${{ page: link.from! }} to ${{ page: link.page }}`;
  const fall = changes.found.find(
    (change) => ['goal', 'sessions'].includes(change.kind) && !hasRisen(change),
  );
  return fall && [`the fall in ${fall.kind === 'goal' ? 'conversions' : 'visits'}`];
}

export function noEditsSentence(report: Report): Sentence {
  if (report.isOlder)
    return ['An earlier version wrote this report, without the evidence that an edit needs.'];
  const fault = newFault(report);
  return fault
    ? ['No fault has lasted long enough to call for an edit, but look into ', ...fault, '.']
    : ['Nothing has failed often enough, and lately enough, to call for an edit.'];
}
