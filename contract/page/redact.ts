const EMAIL_MARK = ':email';
const TOKEN_MARK = ':token';

// `logo@2x.png` is no address.
const EMAIL = /[\p{L}\p{N}._%+'-]{1,64}(?:@|%(?:25)*40)(?!\dx\.)(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}/gu;
const WEB_TOKEN = /eyJ[\w-]{8,}(?:\.[\w-]*){1,4}/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const LONG_RUN = /[\w-]{20,}/g;
const LONG_WORD = /[a-z\d]{20,}/gi;
const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const READABLE_PIECE = /^(?=.*[aeiouy])(?!.*[^aeiouy]{5})[a-z]{3,}$/i;

/** After such a word in a path, even a short code is a secret: `/unsubscribe/abc123`. */
const SECRET_PLACE =
  /(\/(?:[a-z]+[_-])?(?:reset|verify|verification|confirm|confirmation|activate|activation|unsubscribe|invite|invitation|magic|token)s?(?:[_-](?:password|email|account|link))?\/)([^?#]+)/gi;
/** After such a word, a database key names public content: `/products/<uuid>`. */
const PUBLIC_PLACE =
  /\/(?:product|item|post|article|blog|news|listing|job|event|course|recipe|video|dataset|categor(?:y|ie))s?\/$/i;

/** Random text keeps switching between digits, capitals and small letters, and spells few words. */
function looksRandom(text: string, minSwitchesPerCharacter: number): boolean {
  const pieces = text.match(PIECE) ?? [];
  const switches = pieces.length - text.split(/[_-]+/).length;
  if (switches < text.length * minSwitchesPerCharacter) return false;
  let readable = 0;
  for (const piece of pieces) if (READABLE_PIECE.test(piece)) readable += piece.length;
  return readable < text.length * (switches >= 8 ? 0.8 : 0.65);
}

function isCode(segment: string): boolean {
  if (segment.length < 6 || /^[a-z]+(?:[_-](?:[a-z]+|\d{1,4}))*(?:\.[a-z]+)?$/.test(segment)) return false;
  return /\d/.test(segment) || /[A-Z].*[A-Z]/.test(segment);
}

export function redactEmails(text: string): string {
  return text.includes('@') || text.includes('%') ? text.replace(EMAIL, EMAIL_MARK) : text;
}

/** Replaces mail addresses and whatever looks like a secret. Readable slugs stay, however long. */
export function redact(text: string): string {
  const withoutEmails = redactEmails(text);
  if (!/[\w-]{20}|eyJ/.test(withoutEmails)) return withoutEmails;
  const hide = (isSecret: (run: string) => boolean) => (run: string, at: number, whole: string) =>
    isSecret(run) && !PUBLIC_PLACE.test(whole.slice(Math.max(0, at - 12), at)) ? TOKEN_MARK : run;
  return withoutEmails
    .replace(WEB_TOKEN, TOKEN_MARK)
    .replace(
      UUID,
      hide(() => true),
    )
    .replace(
      LONG_RUN,
      hide((run) => /[a-z][A-Z]/.test(run) && looksRandom(run, 0.3)),
    )
    .replace(
      LONG_WORD,
      hide((word) => /^[\da-f]{32,}$/i.test(word) || looksRandom(word, 0.15)),
    );
}

export function redactPath(path: string): string {
  return redact(path).replace(
    SECRET_PLACE,
    (_, place: string, rest: string) =>
      place + rest.replace(/[^/]+/g, (segment) => (isCode(segment) ? TOKEN_MARK : segment)),
  );
}

/** Such a page stands for many addresses, and cannot be opened. */
export function isRedacted(page: string): boolean {
  return page.includes(TOKEN_MARK) || page.includes(EMAIL_MARK);
}
