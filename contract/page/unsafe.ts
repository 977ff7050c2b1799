// Names of things that a GET may do. The stems cover English, Spanish, French, German, Portuguese and Italian.
const ACTIONS = [
  '(log|sign)_?(out|off)',
  'unsubscribe|unsub|opt_?out|unfollow',
  'delete|destroy|revoke|deactivate|impersonate',
  'add_?to_?(cart|basket|bag|wishlist)|(cart|basket)_(add|change|clear|remove|update)',
  '(reset|forgot)_?password|password_?reset|magic_?link|(confirm|verify)_?(e?mail|account|subscription)',
  'wp_(login|admin|cron)|cdn_cgi|oauth2?',
  'cerrar_?sesi[oó]n|desconectar|darse_de_baja|desuscribir(se)?|d[eé]connexion|d[eé]sinscription|d[eé]sabonnement',
  'abmelden|abmeldung|ausloggen|abbestellen|disconnetti|descadastrar',
];
/** Everyday words, which count only where they are a whole path segment or the whole of a value. */
const VERBS =
  'remove|cancel|confirm|verify|activate|approve|reject|accept|decline|reset|vote|checkout|salir|baja|eliminar|borrar|sair|esci';
/** A segment of more words than this is a headline, such as `how-to-delete-a-branch`. */
const MOST_WORDS = 4;

const ACTION = new RegExp(`(^|_)(${ACTIONS.join('|')})(_|$)`);
const VERB = new RegExp(`^(${VERBS})(_(php|aspx?|jsp|do|cgi))?$`);
const ONE_TIME_KEY = /[?&;][\w-]*(token|nonce|csrf|signature|sesskey)[\w-]*=/i;

/**
 * Whether merely fetching this page or URL may do something, such as end a login or a subscription.
 * Such an address is never crawled and never prefetched.
 */
export function isUnsafePage(page: string): boolean {
  const address = page.replace(/^https?:\/\/[^/?#]*/i, '');
  if (ONE_TIME_KEY.test(address)) return true;
  // `cart/add` names one action in two segments.
  const parts = address.replace(/(cart|basket)\//gi, '$1_').split(/[/?&=;#]/);
  return parts.some((part) => {
    const name = part
      .replace(/%C3%B3/gi, 'ó')
      .replace(/%C3%A9/gi, 'é')
      .replace(/([a-z])([A-Z])/g, '$1_$2')
      .replace(/[-. +]|%20/g, '_')
      .toLowerCase();
    return VERB.test(name) || (ACTION.test(name) && name.split('_').length <= MOST_WORDS);
  });
}
