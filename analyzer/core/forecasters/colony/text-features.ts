import type { Candidates } from './candidates.js';
import { Feature } from './features.js';
import type { TrainingData } from './training-data.js';

const PAGES_RECALLED = 6;
const FADING = 0.7;
/** A page's heaviest terms carry nearly all of a cosine. */
const TERMS_COMPARED = 20;

/** Cosines of each candidate's text with the current page's, and with what the visit has read before it. */
export class TextFeatures {
  /** Two numbers for each term: its weight on the current page, and on the earlier ones. */
  private readonly read: Float32Array;

  constructor(private readonly text: TrainingData['text']) {
    this.read = new Float32Array(2 * text.termCount);
  }

  add(candidates: Candidates, targets: readonly number[], visit: readonly number[]): void {
    const { read } = this;
    const { offsets, items, values } = this.text.vectors;
    const pageCount = offsets.length - 1;
    const recalled = visit.slice(-1 - PAGES_RECALLED).reverse();
    for (let back = 0, fading = 1; back < recalled.length; back++) {
      const page = recalled[back];
      const slot = Math.min(back, 1);
      if (page < pageCount)
        for (let at = offsets[page]; at < offsets[page + 1]; at++)
          read[2 * items[at] + slot] += fading * values[at];
      fading *= back === 0 ? 1 - FADING : FADING;
    }
    for (const page of targets) {
      let likeCurrent = 0;
      let likeVisit = 0;
      const end = Math.min(offsets[page + 1], offsets[page] + TERMS_COMPARED);
      for (let at = offsets[page]; at < end; at++) {
        likeCurrent += values[at] * read[2 * items[at]];
        likeVisit += values[at] * read[2 * items[at] + 1];
      }
      candidates.add(page, Feature.likeCurrent, Math.sqrt(likeCurrent));
      candidates.add(page, Feature.likeVisit, Math.sqrt(likeVisit));
    }
    for (const page of recalled) {
      if (page >= pageCount) continue;
      for (let at = offsets[page]; at < offsets[page + 1]; at++)
        read[2 * items[at]] = read[2 * items[at] + 1] = 0;
    }
  }
}
