import type { Report } from '../contract/report/index.js';
import { plural, roughly } from './format.js';
import { stepSentence } from './goals.js';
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

export function noEditsSentence({ isOlder }: Report): string {
  return isOlder
    ? 'An earlier version wrote this report, without the evidence that an edit needs.'
    : 'Nothing has failed often enough, and lately enough, to call for an edit.';
}
