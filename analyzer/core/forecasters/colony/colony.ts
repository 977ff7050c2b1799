import type { Prediction } from '../../../../contract/report/index.js';
import { indices, largest } from '../../../../support/arrays.js';
import { Interner } from '../../../../support/interner.js';
import { MEMORY, type Visit } from './ant-state.js';
import { ChoiceWriter } from './encoding.js';
import { Antennae, ELSEWHERE, LEAVING } from './extractor.js';
import type { Family } from './features.js';
import { Logit } from './network.js';
import { Trails } from './trails.js';
import type { Ground } from './training-data.js';
import { Survey } from './training-index.js';

export interface ColonyModel {
  ground: Ground;
  /** How many of the ground's sessions have laid their trails. */
  sessions: number;
  /** Separate fits, whose chances are averaged. */
  weights: Float64Array[];
  without: readonly Family[];
}

export interface NextSteps {
  pages: number[];
  chances: Float64Array;
  leaving: number;
  /** The chance of going on to some page that is not listed. */
  elsewhere: number;
}

/** Trained ants, ready to be asked about any visit. */
export class Colony {
  readonly pages: Interner;
  private readonly survey: Survey;
  private readonly antennae: Antennae;
  private readonly writer: ChoiceWriter;
  private readonly logits: Logit[];
  /** Two imagined visits that did something else keep a handful of real ones from looking certain. */
  private readonly confidence: number;

  constructor({ ground, sessions, weights, without }: ColonyModel) {
    this.pages = new Interner(ground.graph.names);
    this.survey = new Survey(ground);
    this.antennae = new Antennae(new Trails(this.survey, sessions));
    this.confidence = sessions / (sessions + 2);
    this.writer = new ChoiceWriter(without);
    this.logits = weights.map((fit) => new Logit(fit));
  }

  /** Where a visit that has come by these page ids goes next. `changes` alter the page that it is on. */
  nextSteps(path: readonly number[], changes?: Pick<Visit, 'links' | 'untrodden'>): NextSteps {
    const pages = path.slice(-MEMORY);
    return this.choose({
      pages,
      addresses: pages.map((page) => this.survey.addresses.ofPage[page]),
      ...changes,
    });
  }

  /** The same by name, for one or more pages that need not be known. */
  predict(visit: readonly string[], top: number): Prediction[] {
    const names = visit.slice(-MEMORY);
    const { addresses } = this.survey;
    const firstNew = this.antennae.elsewhere + 1;
    const ids = names.map((name) => this.pages.find(name) ?? firstNew + names.indexOf(name));
    const { pages, chances } = this.choose({
      pages: ids,
      addresses: ids.map((page, at) =>
        page < firstNew ? addresses.ofPage[page] : addresses.locate(names[at]),
      ),
    });
    return largest(indices(pages.length), top, (option) => chances[option]).map((option) => ({
      url: pages[option] < firstNew ? this.pages.names[pages[option]] : names[pages[option] - firstNew],
      probability: this.confidence * chances[option],
    }));
  }

  private choose(visit: Visit): NextSteps {
    const { writer, logits } = this;
    const options = this.antennae.scan(visit);
    this.antennae.inspect(visit, options.pages);
    writer.clear();
    writer.beginChoice(options);
    for (let option = 0; option < options.pages.length; option++) writer.addOption(options, option);
    const chances = new Float64Array(options.pages.length);
    for (const logit of logits) {
      logit.weigh(writer, 0);
      for (let option = 0; option < chances.length; option++)
        chances[option] += logit.chances[option] / logits.length;
    }
    return {
      pages: options.pages.slice(ELSEWHERE + 1),
      chances: chances.subarray(ELSEWHERE + 1),
      leaving: chances[LEAVING],
      elsewhere: chances[ELSEWHERE],
    };
  }
}
