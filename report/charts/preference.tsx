import type { VNode } from 'preact';
import type { PaperViews } from '../../contract/report/index.js';
import { count } from '../format.js';
import { clipped } from '../names.js';
import { across, Legend, Meter } from './bars.js';

type Keywords = NonNullable<PaperViews['textPreference']>['keywords'];

const WORDS_NAMED = 8;
/** With more words than this, the whole vector is drawn too, as in figures 1 and 2 of Loyola et al. */
const MANY_WORDS = 24;
const MOST_WORDS = 200;
const HEIGHT = 36;

function Strip({
  words,
  when,
  highest,
}: {
  words: Keywords;
  when: 'before' | 'after';
  highest: number;
}): VNode {
  return (
    <svg
      class={`preference ${when === 'before' ? 'neutral' : 'mark'}`}
      role="img"
      aria-label={`Preference for each word ${when} training`}
      height={HEIGHT + 1}
    >
      <line class="rule" x2="100%" y1={HEIGHT} y2={HEIGHT} />
      {words.map((word, index) => {
        const height = (HEIGHT * Math.max(0, word[when])) / highest;
        return (
          <rect
            x={across(index / words.length)}
            y={(HEIGHT - height).toFixed(1)}
            width={across(0.8 / words.length)}
            height={height.toFixed(1)}
          >
            <title>{`${clipped(word.word)}: ${word[when].toFixed(2)}`}</title>
          </rect>
        );
      })}
    </svg>
  );
}

export function PreferenceChart({ keywords }: { keywords: Keywords }): VNode {
  const words = keywords.toSorted((a, b) => b.after - a.after).slice(0, MOST_WORDS);
  const highest = Math.max(Number.MIN_VALUE, ...words.flatMap(({ before, after }) => [before, after]));
  return (
    <>
      <div class="contest preferences small">
        {words.slice(0, WORDS_NAMED).map(({ word, before, after }) => (
          <>
            <bdi>{clipped(word)}</bdi>
            <div>
              <Meter share={before / highest} tone="neutral" />
              <Meter share={after / highest} />
            </div>
            <span class="number muted">
              {before.toFixed(2)} → {after.toFixed(2)}
            </span>
          </>
        ))}
      </div>
      {words.length > MANY_WORDS && (
        <div>
          <h4>
            {words.length < keywords.length ? 'The strongest' : 'All'} {count(words.length)} words
          </h4>
          <Strip words={words} when="before" highest={highest} />
          <Strip words={words} when="after" highest={highest} />
        </div>
      )}
      <Legend
        entries={[
          ['neutral', 'Before training'],
          ['mark', 'After training'],
        ]}
      />
    </>
  );
}
