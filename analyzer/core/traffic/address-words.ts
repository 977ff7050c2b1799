// What the words of an address suggest. They set how much proof it takes to call its pages personal.

const anyOf = (words: string): RegExp =>
  new RegExp(`\\b(?:${words.trim().replace(/\s+/g, '|')})(?:e?s|en)?\\b`);

const PUBLIC = anyOf(`
  p dp page paged product produkt produit producto prodotto produto item sku article artikel articulo post blog news
  story stories archive wiki title doc help faq category categories cat tag topic thread forum question issue node
  listing job event course recipe video photo image gallery shop store catalog catalogue collection search
  goods book movie film game hotel tour property offer review comment`);
const PERSON = anyOf('u user profile account konto compte cuenta');
const PERSONAL = anyOf(`
  order receipt invoice booking reservation ticket cart basket checkout payment pay confirmation confirmed thanks thank
  success return refund request application subscription shipment tracking track dashboard settings my customer
  bestellung rechnung buchung kasse danke commande facture merci pedido factura reserva gracias ordine bestelling
  zamowienie objednavka`);
const SIGN_IN = anyOf('login signin signup register log\\sin sign\\s(?:in|up)');
const FORM = anyOf('submit create upload apply');
/** A segment of more words than this is a headline. */
const MOST_WORDS = 3;

/** Each segment and parameter as lower-case words, in order. */
function phrasesOf(address: string): string[] {
  return address
    .replace(/\.(?:html?|php|aspx?|jsp)\b/gi, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[/?&=#]/)
    .map((part) => part.match(/\p{L}+/gu) ?? [])
    .filter((words) => words.length > 0 && words.length <= MOST_WORDS)
    .map((words) => words.join(' '));
}

const isOwn = (phrase: string): boolean => PERSONAL.test(phrase) || PERSON.test(phrase);

export interface Wording {
  /** It ends in a word such as `products` or `page`. */
  namesContent: boolean;
  /** It has such a word anywhere. */
  isAmongContent: boolean;
  /** It has a word such as `order`, and none for content after that. */
  isPersonal: boolean;
  /** It ends in a word such as `user`. */
  namesPerson: boolean;
  /** Such a page may give a visitor an address of their own. */
  isForm: boolean;
  isSignIn: boolean;
}

export function wordingOf(address: string): Wording {
  const phrases = phrasesOf(address);
  const last = phrases.at(-1) ?? '';
  const lastContent = phrases.findLastIndex((phrase) => PUBLIC.test(phrase) && !isOwn(phrase));
  const isPersonal = phrases.findLastIndex(isOwn) > lastContent;
  const isSignIn = SIGN_IN.test(last);
  return {
    namesContent: lastContent >= 0 && lastContent === phrases.length - 1,
    isAmongContent: lastContent >= 0,
    isPersonal,
    namesPerson: PERSON.test(last),
    isForm: isPersonal || isSignIn || FORM.test(last),
    isSignIn,
  };
}
