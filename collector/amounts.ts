const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
/** A sign or a bracket, and a currency on either side of the digits. */
const DRESSED =
  /^([-−(+]?)(?:[a-z]{0,3}\p{Sc}|\p{L}{2,3}\.?|R)?([-−]?)([\d.,]+)(?:\p{Sc}|\p{L}{2,3}\.?|円|元)?([-−)]?)$/iu;
/** Indian amounts are grouped in twos before the last three digits. */
const COMMAS_GROUP = /^[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$|^\d*\.?\d+$/;
const COMMA_IS_POINT = /^(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?$/;

/** Reads a number as people and spreadsheets write money: `1,277.50`, `1 277,50 €`, `$49`, `(49)`. */
export function readAmount(text: string): number | undefined {
  if (PLAIN.test(text)) return Number(text);
  const [, before, within, digits, after] = DRESSED.exec(text.normalize('NFKC').replace(/[\s'’]/g, '')) ?? [];
  if (digits === undefined) return undefined;
  const sign = /[-−(]/.test(before + within + after) ? -1 : 1;
  if (COMMAS_GROUP.test(digits)) return sign * Number(digits.replaceAll(',', ''));
  if (COMMA_IS_POINT.test(digits)) return sign * Number(digits.replaceAll('.', '').replace(',', '.'));
  return undefined;
}
