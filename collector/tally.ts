import { type IntakeCounts, noIntake, toIntake } from '../contract/intake.js';
import { keptAs, type PageRules } from '../contract/page/index.js';
import { redact } from '../contract/page/redact.js';
import { withoutSeal } from '../contract/page/seal.js';
import type { Intake } from '../contract/session.js';

/** Parameters that are known to leave the page as it is, or to hold something private. */
const NEVER_IDENTIFYING =
  /^(utm_|mtm_|pk_|mc_|hsa_|gad_|_)|clid$|braid$|sess|token|mail|^(sid|srsltid|igshid|ref|source|from|next|redirect.*|return.*|code|state|key|sort.*|order.*|dir|limit|offset|per_?page|q|s|query|search|ts|cb)$/i;
const MAX_WATCHED = 20_000;
const MAX_NAMES = 100;

/** False for campaign tags, session ids, secrets, sort orders, search words and what is no name at all. */
export function mayIdentifyPage(name: string): boolean {
  return /^[a-z][\w.[\]-]{0,39}$/i.test(name) && !NEVER_IDENTIFYING.test(name) && redact(name) === name;
}

/** Counts what became of the views that were offered, so that the owner's totals can be explained. */
export class IntakeTally {
  private counts = noIntake();
  /** By page and parameter: the first value and its views, until a second value appears. */
  private readonly watched = new Map<string, { value: string; views: number } | 'varies'>();

  drop(reason: string, count = 1): void {
    this.counts.dropped.add(reason, count);
  }

  warn(sentence: string): void {
    this.counts.warnings.add(sentence);
  }

  /** Call once for each admitted view, to learn of dropped parameters in which a page's views differ. */
  watchParameters(url: string, page: string, rules: PageRules): void {
    const start = url.indexOf('?');
    if (start < 0) return;
    const path = withoutSeal(page).replace(/^\/\/[^/]+|[?#].*/gs, '');
    for (const [name, value] of new URLSearchParams(url.slice(start).replace(/#.*/s, ''))) {
      if (mayIdentifyPage(name) && !keptAs(name, path, rules)) this.watch(page, name, value.slice(0, 100));
    }
  }

  private watch(page: string, name: string, value: string): void {
    const key = `${name} ${page}`;
    const first = this.watched.get(key);
    if (!first) {
      if (this.watched.size >= MAX_WATCHED) this.watched.clear();
      this.watched.set(key, { value, views: 1 });
    } else if (first !== 'varies' && first.value === value) {
      first.views++;
    } else if (this.counts.parameters.has(name) || this.counts.parameters.size < MAX_NAMES) {
      this.watched.set(key, 'varies');
      this.counts.parameters.add(name, 1 + (first === 'varies' ? 0 : first.views));
    }
  }

  /** The counts so far, as the report shows them. */
  intake(): Intake {
    return toIntake(this.counts);
  }

  /** Hands over the counts since the last call, for `addIntake`. */
  take(): IntakeCounts {
    const { counts } = this;
    this.counts = noIntake();
    return counts;
  }

  /** Takes back counts that could not be stored. */
  restore({ dropped, parameters, warnings }: IntakeCounts): void {
    this.counts.dropped.addAll(dropped);
    this.counts.parameters.addAll(parameters);
    for (const sentence of warnings) this.warn(sentence);
  }
}
