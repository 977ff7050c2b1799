import type { Visitor } from '../hits.js';
import { NEARLY_ALL } from '../sample/habits.js';

/** A crowd's members are suspect if it keeps a habit at most this often, for each time that people do. */
const FAR_LESS = 0.25;
/** A crowd of people may well keep it only half as often, as regulars with warm caches do. */
const LESS_BY_NATURE = 0.5;
/** One such crowd of people in about 150 would look as bad by chance. */
const MIN_SURPRISE = 5;

/** Something that browsers do. One visitor may fail to, but a crowd of them does not. */
export interface Habit {
  /** The share of this site's people who keep it. */
  rate: number;
  isKeptBy(visitor: Visitor): boolean;
  /** Whether the visitor had a reason to keep it. Only such visitors are evidence. */
  isExpectedOf(visitor: Visitor): boolean;
  /** What it may have in common with a crowd. */
  traitsOf(visitor: Visitor): string[];
}

interface Crowd {
  trait: string;
  keepers: Visitor[];
  suspects: Visitor[];
}

function isTooRare(keepers: number, suspects: number, usualRate: number): boolean {
  const [size, rate] = [keepers + suspects, Math.min(usualRate, NEARLY_ALL)];
  if (keepers > FAR_LESS * rate * size) return false;
  const surprise = (count: number, chance: number) => count && count * Math.log(count / size / chance);
  const lenient = LESS_BY_NATURE * rate;
  return surprise(keepers, lenient) + surprise(suspects, 1 - lenient) >= MIN_SURPRISE;
}

function suspectCrowds(sample: Visitor[], habit: Habit): Crowd[] {
  const crowds = new Map<string, Crowd>();
  const keepers: Visitor[] = [];
  for (const visitor of sample) {
    if (habit.isKeptBy(visitor)) keepers.push(visitor);
    else if (habit.isExpectedOf(visitor)) {
      for (const trait of habit.traitsOf(visitor)) {
        const crowd = crowds.get(trait);
        if (crowd) crowd.suspects.push(visitor);
        else crowds.set(trait, { trait, keepers: [], suspects: [visitor] });
      }
    }
  }
  for (const { trait, suspects } of crowds.values())
    if (!isTooRare(0, suspects.length, habit.rate)) crowds.delete(trait);
  if (crowds.size === 0) return [];
  for (const visitor of keepers) {
    for (const trait of habit.traitsOf(visitor)) crowds.get(trait)?.keepers.push(visitor);
  }
  return [...crowds.values()];
}

/**
 * Learns the traits of the crowds that break a habit, and gives a test for their members. The purest crowd
 * is taken out first, so that robots with a probe of their own cast no suspicion on the people who only
 * share their entry page or their user agent.
 */
export function crowdsBreaking(habit: Habit, sample: Visitor[]): (visitor: Visitor) => boolean {
  const rateOf = ({ keepers, suspects }: Crowd) =>
    (keepers.length + 1) / (keepers.length + suspects.length + 2);
  const crowds = suspectCrowds(sample, habit).sort(
    (a, b) => rateOf(a) - rateOf(b) || (a.trait < b.trait ? -1 : 1),
  );
  const traits = new Set<string>();
  const explained = new Set<Visitor>();
  const countLeft = (members: Visitor[]) => members.filter((visitor) => !explained.has(visitor)).length;
  for (const { trait, keepers, suspects } of crowds) {
    if (!isTooRare(countLeft(keepers), countLeft(suspects), habit.rate)) continue;
    traits.add(trait);
    for (const visitor of keepers.concat(suspects)) explained.add(visitor);
  }
  return (visitor) =>
    traits.size > 0 && !habit.isKeptBy(visitor) && habit.traitsOf(visitor).some((trait) => traits.has(trait));
}
