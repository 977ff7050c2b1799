import { countryAt } from '../support/countries.js';
import type { Session } from './session.js';

/** A two-letter code. An imported session keeps its own, and a tracked one has its masked address. */
export const countryOf = ({ country, sender }: Session): string | undefined =>
  country ?? (sender && countryAt(sender.network));
