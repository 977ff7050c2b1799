import { LIMITS } from '../contract/limits.js';
import { redact } from '../contract/page/redact.js';

/** Short words of ordinary Latin text, in which there is nothing to clean. */
const PLAIN_TEXT =
  /^(?!.*(?:eyJ|[=/]|[\w-]{16}))[!-$&-?A-~\xa1-\u024f]{1,19}(?: [!-$&-?A-~\xa1-\u024f]{1,19})*$/;

/** A visitor's text as it may be stored: on one line, without secrets, and cut to length. */
export function cleanText(text: string, maxLength: number): string | undefined {
  if (text.length <= maxLength && PLAIN_TEXT.test(text)) return text;
  const spaced = text.slice(0, 5 * maxLength).replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
  // Cutting comes last, because half of a secret would no longer be recognised.
  const cut = redact(spaced.trim()).slice(0, maxLength);
  return cut.replace(/\p{Surrogate}/gu, '') || undefined;
}

/** All that is stored of another site's address. */
export const cleanHost = ({ hostname }: URL): string | undefined =>
  cleanText(hostname.replace(/^www\./, ''), LIMITS.sourceLength);
