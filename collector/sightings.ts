import type { Sighting } from '../contract/intake.js';
import { WITNESSES_OF_A_PUBLIC_PAGE } from '../contract/page/redact.js';
import { sealOf } from '../contract/page/seal.js';
import type { Admitted } from './admit.js';

/** Notes who sees sealed pages. Their real names are held here, in memory, and go no further unless many do. */
export class Sightings {
  private bySealed = new Map<string, Sighting>();

  /** `witness` is a network where one is known, so that one person counts once. */
  note({ page, realName }: Admitted, witness: string, key: string): void {
    if (realName === undefined) return;
    let sighting = this.bySealed.get(page);
    if (!sighting) this.bySealed.set(page, (sighting = { sealed: page, realName, witnesses: new Set() }));
    if (sighting.witnesses.size < WITNESSES_OF_A_PUBLIC_PAGE)
      sighting.witnesses.add(sealOf(`${page} ${witness}`, key));
  }

  /** Hands over those since the last call. */
  take(): Sighting[] {
    const taken = [...this.bySealed.values()];
    this.bySealed = new Map();
    return taken;
  }
}

/** The real names of the pages that enough witnesses saw, by sealed name. */
export function widelySeen(sightings: readonly Sighting[]): [sealed: string, realName: string][] {
  return sightings
    .filter(({ witnesses }) => witnesses.size >= WITNESSES_OF_A_PUBLIC_PAGE)
    .map(({ sealed, realName }) => [sealed, realName]);
}
