import { replaceRandom } from './randomness.js';
import { isUnsafePage } from './unsafe.js';

/** So many unrelated visitors do not share a secret of their own. */
export const WITNESSES_OF_A_PUBLIC_PAGE = 10;

const EMAIL_MARK = ':email';
export const TOKEN_MARK = ':token';
export const ID_MARK = ':id';
/** `/wiki/Help:idioms` has none. */
const MARKED_ID = new RegExp(`[/=_-]${ID_MARK}\\b`);

// `logo@2x.png` is no address.
const EMAIL = /[\p{L}\p{N}._%+'-]{1,64}(?:@|%(?:25)*40)(?!\dx\.)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu;
const WEB_TOKEN = /eyJ[\w-]{8,}(?:\.[\w-]*){1,4}/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** What is left of an escape, as in `%2F`, is no part of the word after it. */
const SLUG = /(?<!%[\dA-F]?)[\w-]+/g;
const SHORTEST_CODE_IN_TEXT = 16;

const SECRET_WORD =
  '(?:reset|forgot(?:ten)?|recover(?:y)?|verify|verification|confirm(?:ation)?|activate|activation|unsubscribe|invite|invitation|magic|token|t?otp|2fa|mfa)s?';
const BESIDE_IT = '(?:pass(?:word|wd)?|e?mail|account|link|login|code)';
/** After such a segment, even a short code is a secret: `/unsubscribe/abc123`, `/reset.php?id=abc123`. */
const SECRET_PLACE = new RegExp(
  `[/=](?:(?:[a-z]+[_-]){0,2}|${BESIDE_IT})${SECRET_WORD}(?:[_-]?${BESIDE_IT})?(?:\\.[a-z]+)?(?![^/?&#])`,
  'i',
);
/** A code after these may be one. So may any after a page that acts when it is fetched. */
const DOUBTFUL_PLACE = /^(?:log_?in|sign_?in|auth|sso|password|session|key|secret|code)$/i;
/** After such a word, a database key names public content: `/products/<uuid>`. */
const PUBLIC_PLACE =
  /\/(?:product|item|post|article|blog|news|listing|job|event|course|recipe|video|dataset|categor(?:y|ie))s?\/$/i;
/** A segment of a path, or the value of a parameter. */
export const PART = /(?<=[/=])[^/?&#]+(?![^/?&#])/g;

/** Anything but plain words, which may end in a small number. */
export function mayBeCode(part: string): boolean {
  if (/^\d{4,}$/.test(part)) return true;
  if (part.length < 6 || /^[a-z]+(?:[_-](?:[a-z]+|\d{1,4}))*(?:\.[a-z]+)?$/.test(part)) return false;
  return /\d/.test(part) || /[A-Z].*[A-Z]/.test(part);
}

export function redactEmails(text: string): string {
  return text.includes('@') || text.includes('%') ? text.replace(EMAIL, EMAIL_MARK) : text;
}

const hideCodes = (text: string): string =>
  text.replace(PART, (part) => (mayBeCode(part) ? TOKEN_MARK : part));

/** Takes out of an address what is a secret for certain. Nothing of it is kept. */
export function withoutSecrets(address: string): string {
  const text = redactEmails(address).replace(WEB_TOKEN, TOKEN_MARK);
  const place = SECRET_PLACE.exec(text);
  if (!place) return text;
  // Parameters are sorted, so the code may stand before the one that announces it.
  const end = Math.min(place.index + place[0].length, `${text}?`.indexOf('?'));
  return text.slice(0, end) + hideCodes(text.slice(end));
}

function hideRandom(text: string, shortest?: number): string {
  return text.replace(UUID, TOKEN_MARK).replace(SLUG, (slug) => replaceRandom(slug, TOKEN_MARK, shortest));
}

/** Hides the parts of an address that may be secrets. `isVouchedFor` is asked about a parameter's name. */
export function withoutDoubtful(address: string, isVouchedFor: (parameter: string) => boolean): string {
  let isAfterAction = false;
  return address.replace(PART, (part: string, at: number) => {
    const before = address.slice(Math.max(0, at - 100), at);
    const parameter = /[?&]([^?&=]+)=$/.exec(before)?.[1];
    if (parameter === undefined ? PUBLIC_PLACE.test(before) : isVouchedFor(parameter)) return part;
    if (isAfterAction && mayBeCode(part)) return TOKEN_MARK;
    isAfterAction ||= DOUBTFUL_PLACE.test(part.replace('-', '_')) || isUnsafePage(`/${part}`);
    return hideRandom(part);
  });
}

/** Cleans free text, such as a title, in which any address loses the values of its parameters. */
export function redact(text: string): string {
  const cleaned = redactEmails(text)
    .replace(WEB_TOKEN, TOKEN_MARK)
    .replace(/([?&#;][\w.-]+=)[^\s&#]+/g, `$1${TOKEN_MARK}`)
    .replace(/\/\S+/g, (path) => withoutDoubtful(withoutSecrets(path), () => false));
  return hideRandom(cleaned, SHORTEST_CODE_IN_TEXT);
}

/** Such a page stands for many addresses, and cannot be opened. */
export function isRedacted(page: string): boolean {
  return (
    page.includes(TOKEN_MARK) || page.includes(EMAIL_MARK) || MARKED_ID.test(page) || page.startsWith('/:')
  );
}
