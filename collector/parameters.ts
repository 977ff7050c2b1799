import { NAMELESS } from '../contract/beacon.js';
import { redact } from '../contract/page/redact.js';

/** Parameters that are known to leave the page as it is, or to hold something private. */
const NEVER_IDENTIFYING =
  /^(utm_|mtm_|pk_|mc_|hsa_|gad_|_)|clid$|braid$|sess|token|mail|(^|_)(ref|source|medium|campaign)$|^(sid|srsltid|igshid|from|next|redirect.*|return.*|code|state|key|sort.*|order.*|dir|limit|offset|per_?page|q|s|query|search|ts|cb)$/i;
const MAX_PARAMETERS = 30;

/** False for campaign tags, session ids, secrets, sort orders, search words and what is no name at all. */
export function mayIdentifyPage(name: string): boolean {
  if (name === NAMELESS) return true;
  return /^[a-z][\w.[\]-]{0,39}$/i.test(name) && !NEVER_IDENTIFYING.test(name) && redact(name) === name;
}

/** The first parameters of an address's query, by name. */
export function parametersOf(url: string): Map<string, string> {
  const pairs = /^[^?#]*\?([^#]*)/.exec(url)?.[1].split('&', MAX_PARAMETERS) ?? [];
  const query = pairs.map((pair) => (pair && !pair.includes('=') ? `${NAMELESS}=${pair}` : pair)).join('&');
  return new Map(new URLSearchParams(query));
}
