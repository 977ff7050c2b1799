import type { Prediction } from '../../../../contract/report/index.js';
import { indices, largest } from '../../../../support/arrays.js';
import { Interner } from '../../../../support/interner.js';
import { type AntState, MEMORY } from './ant-state.js';
import { ExampleWriter } from './encoding.js';
import { ELSEWHERE, FeatureExtractor, LEAVING } from './extractor.js';
import type { Family } from './features.js';
import { Network } from './network.js';
import { Trails } from './trails.js';
import type { TrainingData } from './training-data.js';
import { TrainingIndex } from './training-index.js';

export interface ColonyModel {
  data: TrainingData;
  /** How many of the training sessions have laid their trails. */
  sessions: number;
  /** Separate fits, whose chances are averaged. */
  weights: Float64Array[];
  /** The features that the rows of the weights belong to. */
  features: readonly string[];
  without: readonly Family[];
  /** What the next run may go on from. Older models have none. */
  headStart?: HeadStart;
}

/** The weights as they were before the holdout. The final ones have seen visits that the next holdout may hold too. */
export interface HeadStart {
  weights: Float64Array[];
  /** They know no visit that began at this time or later. */
  before: number;
  seed: number;
  /** How many runs in a row have gone on from the one before. */
  runs: number;
}

export interface NextSteps {
  pages: number[];
  chances: number[];
  leaving: number;
  /** The chance of going on to some page that is not listed. */
  elsewhere: number;
}

const COLONIES = new WeakMap<ColonyModel, Colony>();

/** Trained ants, ready to be asked about any visit. */
export class Colony {
  readonly pages: Interner;
  private readonly lookup: TrainingIndex;
  private readonly extractor: FeatureExtractor;
  private readonly writer: ExampleWriter;
  private readonly networks: Network[];
  /** Two imagined visits that did something else keep a handful of real ones from looking certain. */
  private readonly confidence: number;

  /** The same ants for all who ask about one model, since they read each trail only once. */
  static of(model: ColonyModel): Colony {
    if (!COLONIES.has(model)) COLONIES.set(model, new Colony(model));
    return COLONIES.get(model)!;
  }

  constructor({ data, sessions, weights, without }: ColonyModel) {
    this.pages = new Interner(data.graph.names);
    this.lookup = new TrainingIndex(data);
    this.extractor = new FeatureExtractor(new Trails(this.lookup, sessions));
    this.confidence = sessions / (sessions + 2);
    this.writer = new ExampleWriter(without);
    this.networks = weights.map((fit) => new Network(fit));
  }

  /** Where a visit that has come by these page ids goes next. `changes` alter the page that it is on. */
  nextSteps(path: readonly number[], changes?: Pick<AntState, 'links' | 'untrodden'>): NextSteps {
    const pages = path.slice(-MEMORY);
    return this.choose({
      pages,
      addresses: pages.map((page) => this.lookup.addresses.ofPage[page]),
      ...changes,
    });
  }

  /** The same by name, for one or more pages that need not be known. */
  predict(visit: readonly string[], top: number): Prediction[] {
    const names = visit.slice(-MEMORY);
    const { addresses } = this.lookup;
    const firstNew = this.extractor.elsewhere + 1;
    const ids = names.map((name) => this.pages.find(name) ?? firstNew + names.indexOf(name));
    const { pages, chances } = this.choose({
      pages: ids,
      addresses: ids.map((page, at) =>
        page < firstNew ? addresses.ofPage[page] : addresses.locate(names[at]),
      ),
    });
    return largest(indices(pages.length), top, (candidate) => chances[candidate]).map((candidate) => ({
      url:
        pages[candidate] < firstNew ? this.pages.names[pages[candidate]] : names[pages[candidate] - firstNew],
      probability: this.confidence * chances[candidate],
    }));
  }

  private choose(visit: AntState): NextSteps {
    const { writer, networks } = this;
    const candidates = this.extractor.scan(visit);
    this.extractor.inspect(visit, candidates.pages);
    writer.clear();
    writer.beginChoice(candidates);
    for (let candidate = 0; candidate < candidates.pages.length; candidate++)
      writer.addCandidate(candidates, candidate);
    const chances = candidates.pages.map(() => 0);
    for (const network of networks) {
      network.weigh(writer, 0);
      for (let candidate = 0; candidate < chances.length; candidate++)
        chances[candidate] += network.chances[candidate] / networks.length;
    }
    return {
      pages: candidates.pages.slice(ELSEWHERE + 1),
      chances: chances.slice(ELSEWHERE + 1),
      leaving: chances[LEAVING],
      elsewhere: chances[ELSEWHERE],
    };
  }
}
