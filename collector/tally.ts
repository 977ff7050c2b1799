import { type IntakeCounts, noIntake, toIntake } from '../contract/intake.js';
import { keptAs, type PageRules } from '../contract/page/index.js';

import { withoutSeal } from '../contract/page/seal.js';
import type { Intake } from '../contract/session.js';
import { mayIdentifyPage, parametersOf } from './parameters.js';

const MAX_WATCHED = 20_000;
const MAX_NAMES = 100;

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

  /**
   * Call once for each admitted view, to learn of dropped parameters in which a page's views differ.
   * `tags` are those of its parameters that came from outside the site, and so name no page.
   */
  watchParameters(url: string, page: string, rules: PageRules, tags?: ReadonlySet<string>): void {
    if (!url.includes('?')) return;
    const path = withoutSeal(page).replace(/^\/\/[^/]+|[?#].*/gs, '');
    for (const [name, value] of parametersOf(url)) {
      if (!tags?.has(name) && mayIdentifyPage(name) && !keptAs(name, path, rules))
        this.watch(page, name, value.slice(0, 100));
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
