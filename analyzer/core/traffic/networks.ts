import { eventTarget } from '../../../contract/goal.js';
import { indices, sum } from '../../../support/arrays.js';
import { type Draft, Drafts, lengthOfDraft } from './drafts.js';
import { NO_NETWORK } from './index.js';

// Anyone can read the tag and send beacons, so what one network sends in a day must be borne out: by the
// other networks' visits, or by its own on most days. An office passes on both counts, and a flood on neither.

/** With fewer than these, as on an intranet or behind an unnamed proxy, there is nothing to judge a network by. */
const FEWEST = { networks: 10, otherSessions: 50 };
/** What needs no bearing out in a day. A step is then still too rare for any finding of the report. */
const FREE = { ofAStep: 4, sessions: 20, views: 200 };
/** How far chance and taste may carry a network beyond what it is expected to send. */
const LEEWAY = 3;
/** Going to and fro within a visit weighs less than coming again. */
const REPEAT_WEIGHT = 0.2;
/** The other networks may have missed a trait this many times, by chance. */
const UNSEEN = 3;
const BANDS = 8;

/** What is counted of a session: its steps, source, campaign, events and missing pages, and then these two. */
type Trait = number | string;
const SESSIONS = 'sessions';
const VIEWS = 'views';

/** The sessions that reached the collector from one network on one day. */
type Batch = Draft[];

function traitsOf({ page, parent, pages }: Drafts, draft: Draft): Map<Trait, number> {
  const traits = new Map<Trait, number>([
    [SESSIONS, 1],
    [VIEWS, lengthOfDraft(draft) + (draft.broken?.length ?? 0)],
    [-1 - draft.source, 1],
    [-1 - draft.campaign, 1],
  ]);
  for (let view = draft.firstView; view < draft.endView; view++) {
    const from = view === draft.firstView ? pages.size : page[draft.firstView + parent[view]];
    const step = from * pages.size + page[view];
    traits.set(step, (traits.get(step) ?? 1 - REPEAT_WEIGHT) + REPEAT_WEIGHT);
  }
  for (const { name } of draft.events ?? []) traits.set(eventTarget(name), 1);
  for (const missing of draft.broken ?? []) traits.set(missing.page, 1);
  return traits;
}

/** The traits and page views of some sessions, added up. */
class Totals {
  readonly traits = new Map<Trait, number>();
  readonly views = new Map<number, number>();

  constructor(drafts: Drafts, sessions: Iterable<Draft>) {
    for (const draft of sessions) {
      for (const [trait, weight] of traitsOf(drafts, draft)) this.traits.set(trait, this.of(trait) + weight);
      for (let view = draft.firstView; view < draft.endView; view++)
        this.views.set(drafts.page[view], (this.views.get(drafts.page[view]) ?? 0) + 1);
    }
  }

  of(trait: Trait): number {
    return this.traits.get(trait) ?? 0;
  }
}

/** The traffic that networks are judged by. Its pages are cut into bands of like traffic, the busiest first. */
class Yardstick {
  readonly totals: Totals;
  private readonly bandOfPage = new Map<number, number>();
  private readonly bandCount: number;
  private readonly viewsByBand: number[];

  constructor(
    drafts: Drafts,
    readonly sessions: ReadonlySet<Draft>,
    networksOfPage: ReadonlyMap<number, number>,
  ) {
    this.totals = new Totals(drafts, sessions);
    // By networks and not by views, so that a flood cannot fill the bands with pages of its own.
    const shared = [...networksOfPage].filter(([, networks]) => networks > 1).sort((a, b) => b[1] - a[1]);
    const width = sum(shared.map(([, networks]) => networks)) / BANDS;
    let [band, filled] = [0, 0];
    for (const [page, networks] of shared) {
      if (filled >= width) [band, filled] = [band + 1, 0];
      this.bandOfPage.set(page, band);
      filled += networks;
    }
    this.bandCount = band + 1;
    this.viewsByBand = this.byBand(this.totals);
  }

  /** A batch's size beside the other networks', in the middle band. Visits to a few pages leave it at zero. */
  scaleOf(batch: Totals, own: Totals): number {
    const [sent, owned] = [this.byBand(batch), this.byBand(own)];
    const ratios = sent.map((views, band) => views / Math.max(1, this.viewsByBand[band] - owned[band]));
    return ratios.sort((a, b) => a - b)[(ratios.length - 1) >> 1];
  }

  private byBand({ views }: Totals): number[] {
    const counts = indices(this.bandCount).map(() => 0);
    for (const [page, count] of views) {
      const band = this.bandOfPage.get(page);
      if (band !== undefined) counts[band] += count;
    }
    return counts;
  }
}

function groupBy(sessions: readonly Draft[], keyOf: (draft: Draft) => number): Map<number, Draft[]> {
  const groups = new Map<number, Draft[]>();
  for (const draft of sessions) {
    const group = groups.get(keyOf(draft));
    if (group) group.push(draft);
    else groups.set(keyOf(draft), [draft]);
  }
  return groups;
}

const viewsIn = (batch: Batch): number =>
  sum(batch.map((draft) => lengthOfDraft(draft) + (draft.broken?.length ?? 0)));

/** No trait of so small a batch can pass what is free. */
const isSmall = (batch: Batch): boolean =>
  batch.length + REPEAT_WEIGHT * (viewsIn(batch) - batch.length) <= FREE.ofAStep;

/** The sessions of a network, and how to judge its batches. */
class Network {
  readonly batches: Batch[];

  constructor(
    readonly sessions: Draft[],
    private readonly dayCount: number,
  ) {
    this.batches = [...groupBy(sessions, ({ arrivalDay }) => arrivalDay).values()];
  }

  /** What it sends on a middling day. That is nothing, unless it comes on most days. */
  private usual(measure: (batch: Batch) => number): number {
    return this.batches.map(measure).sort((a, b) => b - a)[Math.max(1, this.dayCount >> 1)] ?? 0;
  }

  /** Its sessions that nothing bears out. `fairScale` is that of an average network. */
  excess(drafts: Drafts, yardstick: Yardstick, fairScale: number): Draft[] {
    const own = new Totals(
      drafts,
      this.sessions.filter((draft) => yardstick.sessions.has(draft)),
    );
    const others = (trait: Trait): number => yardstick.totals.of(trait) - own.of(trait);
    if (others(SESSIONS) < FEWEST.otherSessions) return [];
    const usual = { sessions: this.usual((batch) => batch.length), views: this.usual(viewsIn) };
    return this.batches
      .filter((batch) => !isSmall(batch))
      .flatMap((batch) => {
        const scale = Math.max(fairScale, yardstick.scaleOf(new Totals(drafts, batch), own));
        const allowed = (trait: Trait): number => {
          const free = trait === VIEWS ? FREE.views : trait === SESSIONS ? FREE.sessions : FREE.ofAStep;
          return (
            free +
            LEEWAY * ((trait === VIEWS ? usual.views : usual.sessions) + scale * (others(trait) + UNSEEN))
          );
        };
        const kept = new Map<Trait, number>();
        const excess = batch.filter((draft) => {
          const totals = [...traitsOf(drafts, draft)].map(
            ([trait, weight]) => [trait, weight + (kept.get(trait) ?? 0)] as const,
          );
          if (totals.some(([trait, total]) => total > allowed(trait))) return true;
          for (const [trait, total] of totals) kept.set(trait, total);
          return false;
        });
        // Where most of a stranger's day is a flood, the rest of it is no more to be believed.
        return usual.sessions === 0 && excess.length > batch.length / 2 ? batch : excess;
      });
  }
}

/** Whether enough networks have sent these sessions for a network to stand for somebody in particular. */
export function tellsNetworksApart(sessions: readonly Draft[]): boolean {
  const networks = new Set<number>();
  return sessions.some(
    ({ network }) => network !== NO_NETWORK && networks.add(network).size >= FEWEST.networks,
  );
}

/** The sessions by which a network would weigh more than it can be believed to. */
export function excessOfNetworks(drafts: Drafts, sessions: readonly Draft[]): Set<Draft> {
  const tracked = sessions.filter(({ network }) => network !== NO_NETWORK);
  const dayCount = new Set(tracked.map(({ arrivalDay }) => arrivalDay)).size;
  const byNetwork = [...groupBy(tracked, ({ network }) => network).values()];
  const large = byNetwork
    .filter((own) => !isSmall(own))
    .map((own) => new Network(own, dayCount))
    .filter(({ batches }) => !batches.every(isSmall));
  if (large.length === 0) return new Set();

  const networksOfPage = new Map<number, number>();
  for (const own of byNetwork) {
    const seen = new Set(own.flatMap(({ firstView, endView }) => drafts.page.slice(firstView, endView)));
    for (const page of seen) networksOfPage.set(page, (networksOfPage.get(page) ?? 0) + 1);
  }
  const judge = (networks: Network[], believed: readonly Draft[]) => {
    const yardstick = new Yardstick(drafts, new Set(believed), networksOfPage);
    return networks
      .map((network) => ({ network, excess: network.excess(drafts, yardstick, 1 / byNetwork.length) }))
      .filter(({ excess }) => excess.length > 0);
  };
  const doubted = judge(large, sessions).map(({ network }) => network);
  if (doubted.length === 0) return new Set();
  // Those in doubt are judged again without each other, so that none hides behind another or suffers for it.
  const doubtedSessions = new Set(doubted.flatMap((network) => network.sessions));
  return new Set(
    judge(
      doubted,
      sessions.filter((draft) => !doubtedSessions.has(draft)),
    ).flatMap(({ excess }) => excess),
  );
}
