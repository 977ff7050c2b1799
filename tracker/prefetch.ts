// The tracker loads this bundle for a tag with the `prefetch` setting, once the page's view has been sent.
const LIKELY = 0.15;
const MOST_PREFETCHES = 2;
/** Links that do more than open a page in this tab, or that the site has marked. */
const LEFT_ALONE =
  '[download],[rel~=nofollow],[data-method],[data-turbo-method],[target]:not([target=_self]),[data-no-prefetch],[data-no-prefetch] *';

const script = document.currentScript as HTMLScriptElement & {
  site: string;
  count(prefetches: number, prefetched: boolean): void;
};

/**
 * Stricter than the collector's idea of a page: a link with any further parameter is another address,
 * which nobody has found safe.
 */
function addressOf(url: string): string {
  const { host, pathname, search } = new URL(url);
  return host.replace(/^www\./, '') + pathname.replace(/\/(index\.\w+)?$/, '') + search;
}

/** The address goes in the body, which keeps it out of any proxy's log. */
async function likelyAfter(url: string): Promise<string[]> {
  const response = await fetch(new URL(`api/next?site=${script.site}`, script.src), {
    method: 'POST',
    body: url,
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
  });
  const pages = (await response.json()) as { href: string; probability: number }[];
  return pages
    .filter(({ href, probability }) => probability >= LIKELY && !href.includes('#'))
    .map(({ href }) => addressOf(href));
}

/** Each keeps its `#fragment`, since Chromium uses a prefetch only for the very same address. */
function linksTo(addresses: string[]): string[] {
  const links = [...document.links]
    .filter((link) => link.origin === location.origin && !link.matches(LEFT_ALONE))
    .map((link) => link.href);
  return addresses
    .filter((address) => address !== addressOf(location.href))
    .flatMap((address) => links.find((href) => addressOf(href) === address) ?? [])
    .slice(0, MOST_PREFETCHES);
}

/** Gives how many it asked for. */
function prefetchByLink(urls: string[]): number {
  if (!document.createElement('link').relList.supports('prefetch')) return 0;
  for (const href of urls)
    document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href }));
  return urls.length;
}

function prefetch(urls: string[]): number {
  if (!urls.length || !isSecureContext || !HTMLScriptElement.supports?.('speculationrules'))
    return prefetchByLink(urls);
  const rules = document.createElement('script');
  rules.type = 'speculationrules';
  rules.nonce = script.nonce;
  rules.text = JSON.stringify({ prefetch: [{ source: 'list', urls }] });
  // Rules are inline script to a Content-Security-Policy, and few policies allow that.
  rules.addEventListener('securitypolicyviolation', (event) => {
    if (event.disposition === 'enforce') prefetchByLink(urls);
  });
  document.head.append(rules);
  return urls.length;
}

async function wasPrefetched(): Promise<boolean> {
  const [{ type, deliveryType, transferSize }] = performance.getEntriesByType(
    'navigation',
  ) as (PerformanceNavigationTiming & { deliveryType?: string })[];
  if (deliveryType === 'navigational-prefetch') return true;
  // `rel=prefetch` leaves no mark but a cached page, so ask whether the page before would have fetched this one.
  if (type !== 'navigate' || transferSize > 0 || !document.referrer.startsWith(`${location.origin}/`))
    return false;
  return (await likelyAfter(document.referrer)).includes(addressOf(location.href));
}

async function start(): Promise<void> {
  const { connection } = navigator as { connection?: { saveData?: boolean; effectiveType?: string } };
  if (connection?.saveData || connection?.effectiveType?.endsWith('2g')) return;
  const [likely, prefetched] = await Promise.all([likelyAfter(location.href), wasPrefetched()]);
  script.count(prefetch(linksTo(likely)), prefetched);
}

// A prefetch is only a favour, so no failure of it may reach the page.
start().catch(() => {});

export {};
