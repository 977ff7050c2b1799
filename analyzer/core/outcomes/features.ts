import { Cue, CUE_COUNT, type PageTraits, traitsOfPages, writeCues } from './cues.js';
import { logit } from './odds.js';
import { Trail, type OutcomeTrails } from './trails.js';
import { Known, type Moment, type Visit } from './visits.js';

// A rate is in log odds, most often as its difference from the page's own. A lift is a sum over cues.
const OF_PAGES = [
  // The trails of this page.
  ...([
    'pageOdds',
    'pageLift',
    'wordLift',
    'folder',
    'anyPage',
    'fresh',
    'near',
    'onward',
    'active',
  ] as const),
  ...(['pageEntries', 'alikeEntries', 'doubtfulLead', 'landingLead', 'landingOnward'] as const),
  // The trails of the way here.
  ...(['step', 'stepEntries', 'stepOnward', 'entry', 'earlierLift', 'previous', 'previousEntries'] as const),
  ...(['meanEarlier', 'bestEarlier', 'meanOnward'] as const),
  // The shape of the visit.
  ...(['landing', 'second', 'depth', 'revisits', 'timesSeen', 'wentBack', 'atEntry'] as const),
  ...(['sameFolder', 'sameFamily', 'sameTopics', 'run', 'families', 'jump', 'jumpSize'] as const),
];
const OF_CONTEXT = [
  ...(['source', 'sourceFresh', 'sourceEntries', 'sourceActive', 'direct'] as const),
  ...(['sourcePage', 'sourcePageFresh', 'sourcePageEntries', 'sourcePageOnward'] as const),
  ...(['contextLift', 'deviceLift', 'mobile', 'eventLift', 'events', 'eventsBefore', 'eventsHere'] as const),
];
const OF_TIMES = ['timesLift', 'dwell', 'quick', 'dwellBefore', 'meanDwell', 'age'] as const;

export const FEATURE_NAMES = [...OF_PAGES, ...OF_CONTEXT, ...OF_TIMES];
export const FEATURE_COUNT = FEATURE_NAMES.length;
/** By level: how many of the first features it has. */
export const FEATURES_KNOWN = [OF_PAGES.length, OF_PAGES.length + OF_CONTEXT.length, FEATURE_COUNT];
/** Each feature's index. */
export const Feature = Object.fromEntries(FEATURE_NAMES.map((name, index) => [name, index])) as Readonly<
  Record<(typeof FEATURE_NAMES)[number], number>
>;

/** In entries: the pull on cues that every page of a visit repeats, whose entries are far from independent. */
const VISIT_PULL = 100;

/** Follows one visit through its moments, in order, and describes each by what the trails say of it. */
export class FeatureReader {
  /** Of the moment read last. */
  readonly features = new Float32Array(FEATURE_COUNT);
  private readonly pages: PageTraits[];
  /** What the pages so far have left behind. */
  private readonly past = {
    lead: 0,
    leads: 0,
    bestLead: -Infinity,
    entries: 0,
    onward: 0,
    revisits: 0,
    families: 0,
    run: 0,
    dwell: 0,
  };

  constructor(
    private readonly trails: OutcomeTrails,
    private readonly visit: Visit,
  ) {
    this.pages = traitsOfPages(visit);
  }

  /** Gives the moment's located cues. With `adds`, unknown ones get a trail to lay on later. */
  read(moment: Moment, adds = false, cues: Int32Array = new Int32Array(CUE_COUNT)): Int32Array {
    const { trails, visit } = this;
    writeCues(visit, this.pages, moment, cues);
    trails.locate(cues, adds);
    const rate = trails.pageRate(cues, Trail.hits);
    const onward = trails.pageRate(cues, Trail.onward);
    if (moment.isEntering) this.readPage(moment.view, cues, rate, onward);
    if (visit.known >= Known.context) this.readContext(moment, cues, rate, onward);
    if (visit.known >= Known.times) this.readTimes(moment, cues);
    return cues;
  }

  private readPage(view: number, cues: Int32Array, rate: number, onward: number): void {
    const { trails, features, past } = this;
    const [page, anyPage, step] = [cues[Cue.page], cues[Cue.anyPage], cues[Cue.step]];
    const odds = logit(rate);
    const site = trails.siteRate();
    // How the page stands among landings, or among later pages.
    const lead = odds - logit(trails.rate(cues[Cue.landing], Trail.hits, site));
    const usualOnward = trails.rate(cues[Cue.landing], Trail.onward, 0.5);
    const entries = this.shareOfSite(anyPage);
    features[Feature.pageOdds] = odds;
    features[Feature.pageLift] = trails.levelLift(cues, Known.pages);
    features[Feature.wordLift] = trails.lift(cues, Cue.word, Cue.earlierPage);
    features[Feature.folder] = logit(trails.rate(cues[Cue.folder], Trail.hits, site)) - odds;
    features[Feature.anyPage] = logit(trails.rate(anyPage, Trail.hits, site, 5)) - odds;
    features[Feature.fresh] = logit(trails.freshRate(page, rate)) - odds;
    features[Feature.near] = logit(trails.pageRate(cues, Trail.near)) - odds;
    features[Feature.onward] = logit(onward);
    features[Feature.active] = this.activity(trails.pageRate(cues, Trail.active));
    features[Feature.pageEntries] = entries;
    features[Feature.alikeEntries] = Math.log((trails.entries(page) + 1) / (trails.entries(anyPage) + 2));
    features[Feature.doubtfulLead] = lead / (1 + trails.entries(page) / 50);
    features[Feature.landing] = Number(view === 0);
    features[Feature.landingLead] = view === 0 ? lead : 0;
    features[Feature.landingOnward] = view === 0 ? logit(onward) - logit(usualOnward) : 0;
    if (view > 0) {
      features[Feature.step] = logit(trails.rate(step, Trail.hits, rate)) - odds;
      features[Feature.stepEntries] = this.shareOfPage(step, page);
      features[Feature.stepOnward] = trails.rate(step, Trail.onward, onward) - onward;
      features[Feature.entry] =
        logit(trails.rate(cues[Cue.entry], Trail.hits, site, VISIT_PULL)) - logit(site);
      features[Feature.earlierLift] = trails.lift(cues, Cue.earlierPage, Cue.source);
      features[Feature.previous] = past.lead;
      features[Feature.previousEntries] = past.entries - entries;
      features[Feature.meanEarlier] = past.leads / view;
      features[Feature.bestEarlier] = past.bestLead;
      features[Feature.meanOnward] = past.onward / view;
      this.readShape(view);
    }
    past.lead = lead;
    past.leads += lead;
    past.bestLead = Math.max(past.bestLead, lead);
    past.entries = entries;
    past.onward += onward - usualOnward;
  }

  private readShape(view: number): void {
    const { pages, features, past } = this;
    const [here, previous] = [pages[view], pages[view - 1]];
    let timesSeen = 0;
    let isNewFamily = true;
    for (let earlier = 0; earlier < view; earlier++) {
      if (pages[earlier].id === here.id) timesSeen++;
      if (pages[earlier].family === here.family) isNewFamily = false;
    }
    const { topics } = this.visit;
    let sharedTopics = 0;
    for (const topic of topics[view]) sharedTopics += Number(topics[view - 1].includes(topic));
    past.revisits += Number(timesSeen > 0);
    past.families += Number(isNewFamily);
    past.run = previous.family === here.family ? past.run + 1 : 0;
    // As from `/list/2` to `/list/3`.
    const jump = past.run > 0 ? here.number - previous.number || 0 : 0;
    features[Feature.second] = Number(view === 1);
    features[Feature.depth] = logCount(view);
    features[Feature.revisits] = past.revisits / view;
    features[Feature.timesSeen] = logCount(timesSeen);
    features[Feature.wentBack] = Number(view > 1 && pages[view - 2].id === here.id);
    features[Feature.atEntry] = Number(pages[0].id === here.id);
    features[Feature.sameFolder] = Number(previous.folder === here.folder);
    features[Feature.sameFamily] = Number(past.run > 0);
    features[Feature.sameTopics] = sharedTopics / 2;
    features[Feature.run] = logCount(past.run);
    features[Feature.families] = logCount(past.families);
    features[Feature.jump] = Math.sign(jump);
    features[Feature.jumpSize] = logCount(Math.abs(jump));
  }

  private readContext({ view, events }: Moment, cues: Int32Array, rate: number, onward: number): void {
    const { trails, features, visit } = this;
    const [source, sourcePage] = [cues[Cue.source], cues[Cue.sourcePage]];
    const site = trails.siteRate();
    const sourceRate = trails.rate(source, Trail.hits, site, VISIT_PULL);
    const rateHere = trails.rate(sourcePage, Trail.hits, rate);
    const afterLastEvent = events > 0 ? visit.events[events - 1].nextView : -1;
    features[Feature.contextLift] = trails.levelLift(cues, Known.context);
    features[Feature.source] = logit(sourceRate) - logit(site);
    features[Feature.sourceFresh] =
      logit(trails.freshRate(source, sourceRate, VISIT_PULL)) - logit(sourceRate);
    features[Feature.sourceEntries] = this.shareOfSite(source);
    features[Feature.sourcePage] = logit(rateHere) - logit(rate);
    features[Feature.sourcePageFresh] = logit(trails.freshRate(sourcePage, rateHere, 50)) - logit(rateHere);
    features[Feature.sourcePageEntries] = this.shareOfPage(sourcePage, cues[Cue.page]);
    features[Feature.sourcePageOnward] = logit(trails.rate(sourcePage, Trail.onward, onward)) - logit(onward);
    features[Feature.sourceActive] = this.activity(
      trails.rate(source, Trail.active, trails.siteRate(Trail.active), VISIT_PULL),
    );
    features[Feature.direct] = Number(visit.channel === 'direct');
    features[Feature.deviceLift] = trails.lift(cues, Cue.device, Cue.lastEventPage);
    features[Feature.mobile] = Number(visit.device === 'mobile') - Number(visit.device === 'desktop');
    features[Feature.eventLift] = trails.lift(cues, Cue.lastEventPage, Cue.pace);
    features[Feature.events] = logCount(events);
    features[Feature.eventsBefore] = Number(afterLastEvent === view);
    features[Feature.eventsHere] = Number(afterLastEvent > view);
  }

  private readTimes({ view, isEntering }: Moment, cues: Int32Array): void {
    const { features, past } = this;
    const { elapsed } = this.visit;
    features[Feature.timesLift] = this.trails.levelLift(cues, Known.times);
    if (view === 0 || !isEntering) return;
    const dwell = logSeconds(elapsed[view] - elapsed[view - 1]);
    past.dwell += dwell;
    features[Feature.dwellBefore] = features[Feature.dwell];
    features[Feature.dwell] = dwell;
    features[Feature.quick] = Math.max(0, 2 - dwell);
    features[Feature.meanDwell] = past.dwell / view;
    features[Feature.age] = logSeconds(elapsed[view]);
  }

  // Entries are given as shares, which stay the same as the trails grow.
  private shareOfSite(trail: number): number {
    return Math.log((this.trails.entries(trail) + 1) / (this.trails.site[Trail.entries] + 100));
  }

  private shareOfPage(trail: number, page: number): number {
    return Math.log((this.trails.entries(trail) + 0.5) / (this.trails.entries(page) + 5));
  }

  /** How much likelier than usual an event is. On a site without events, the rates are only their priors. */
  private activity(rate: number): number {
    return this.trails.site[Trail.active] > 0 ? logit(rate) - logit(this.trails.siteRate(Trail.active)) : 0;
  }
}

// Both are bounded, so that a few extreme visits do not bend the fit.
const logCount = (count: number): number => Math.log1p(Math.min(40, count));
const logSeconds = (seconds: number): number => Math.log1p(Math.min(7200, Math.max(0, seconds)));
