import type { ExploreQuery } from '../../../contract/explore.js';
import type { Behaviour, VisitFilter } from '../../../contract/filter.js';
import { hrefOf } from './explore-column.js';

const DID: Record<Behaviour, (at: string[]) => string> = {
  'went-on': () => 'saw two or more pages',
  route: (pages) => `took the route ${pages.join(' → ')}`,
  detour: ([from, to]) => `hurried from ${from} through other pages to ${to}`,
  'long-way': ([from, to]) => `went from ${from} to ${to} by way of other pages`,
  'turned-back': ([from, to]) => `turned back from ${to} to ${from}`,
  'clicked-to': ([page]) => `clicked through to ${page}`,
  'dead-end': ([page]) => `clicked through to ${page} and left`,
  missing: ([page]) => `met the missing page ${page}`,
  'broken-link': ([page, from]) => `followed a link${from ? ` on ${from}` : ''} to the missing page ${page}`,
  'missing-unlinked': ([page]) => `met the missing page ${page} by no known link`,
  step: ([step]) => `took the step ${step}`,
  lost: ([step]) => `took the step ${step} and no later one`,
  'came-along': ([step]) => `came along to the step ${step}`,
  stalled: ([step]) => `came along to the step ${step} and got no further`,
  'on-the-way': ([page, from]) => `clicked${from ? ` from ${from}` : ''} to ${page}`,
  'left-on-the-way': ([page, from]) => `clicked${from ? ` from ${from}` : ''} to ${page} and left`,
};

/** The parts of the filter that the form has no field for, in words. */
function conditionsOf({
  did,
  at = [],
  funnel,
  cluster,
  channel,
  campaign,
  entry,
  exit,
  saw,
  goal,
  from,
  to,
}: VisitFilter): string[] {
  return [
    did && `${DID[did](at)}${funnel ? `, with “${funnel}” ahead` : ''}`,
    cluster && `are in cluster ${cluster}`,
    channel && `came by the channel “${channel}”`,
    campaign && `came with the campaign “${campaign}”`,
    entry && `began at ${entry}`,
    saw && `saw ${saw}`,
    exit && `ended at ${exit}`,
    goal && `reached “${goal}”`,
    from && from === to
      ? `came on ${from}`
      : (from || to) && `came${from ? ` from ${from}` : ''}${to ? ` up to ${to}` : ''}`,
  ].filter((condition): condition is string => Boolean(condition));
}

export function Narrowing({ query }: { query: ExploreQuery }) {
  const conditions = conditionsOf(query.filter);
  if (conditions.length === 0) return null;
  const { group, source, device } = query.filter;
  return (
    <p class="notice">
      Only visits that <bdi>{conditions.join(', and ')}</bdi>.{' '}
      <a href={hrefOf({ ...query, filter: { group, source, device } })}>Show the others too</a>
    </p>
  );
}
