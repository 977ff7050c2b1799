import type { Session } from '../../../contract/session.js';
import { hashOf } from '../../../support/hash.js';
import { type BuildOptions, buildTraffic } from './build.js';
import { type CensusPart, joinCensus, partOf } from './census.js';
import { Drafts } from './drafts.js';
import type { Census, Traffic } from './index.js';
import { shapeUsesOn } from './personal.js';
import type { ShapeUses } from './shape-use.js';

/** A part has this share of the largest sample, which is still plenty to judge its networks by. */
const PART = 1 / 4;

export interface Sampled {
  /** One in `oneIn` of the sessions, from all through the window. */
  traffic: Traffic;
  /** All of them. It is the traffic itself where `oneIn` is 1. */
  census: Census;
  oneIn: number;
}

/** A session is drawn by what it is, so the next night draws it again. */
const isDrawn = (id: string, start: number, oneIn: number): boolean => hashOf(id, start) % oneIn === 0;

/** Takes any number of sessions in any order. Whenever the sample passes `most`, half of it goes. */
export class Sampler {
  private sample = new Drafts();
  private oneIn = 1;
  private part = new Drafts();
  private readonly parts: CensusPart[] = [];
  private uses?: ShapeUses;

  constructor(
    private readonly most: number,
    private readonly options: BuildOptions,
  ) {}

  /** Of the sample. */
  get views(): number {
    return this.sample.page.length;
  }

  add(session: Session): void {
    if (this.oneIn > 1) {
      this.part.add(session);
      if (this.part.all.length >= PART * this.most) this.closePart();
      if (!isDrawn(session.id, session.views[0]?.time, this.oneIn)) return;
    }
    this.sample.add(session);
    if (this.sample.all.length <= this.most) return;
    if (this.oneIn === 1) this.addPart(this.sample);
    this.oneIn *= 2;
    this.sample.keepOnly(({ id, start }) => isDrawn(id, start, this.oneIn));
  }

  /** Lets go of the drafts, which take as much memory as all that follows. */
  finish(): Sampled {
    const { oneIn, options } = this;
    this.closePart();
    const traffic = buildTraffic(this.sample, options, this.uses);
    [this.sample, this.uses] = [new Drafts(), undefined];
    return {
      traffic,
      census: oneIn > 1 ? joinCensus(this.parts.splice(0), traffic, options) : traffic,
      oneIn,
    };
  }

  private closePart(): void {
    if (this.part.all.length > 0) this.addPart(this.part);
    this.part = new Drafts();
  }

  private addPart(drafts: Drafts): void {
    this.parts.push(partOf(drafts, this.options, (this.uses ??= shapeUsesOn(this.options.snapshot))));
  }
}
