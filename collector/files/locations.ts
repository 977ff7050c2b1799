const ABSOLUTE = /^https?:\/\/(?:[^/?#@]*@)?([^/?#]+)/i;
const HOST = /^[\p{L}\d_.:[\]-]{1,255}$/u;

export function plainHost(host: string): string {
  return host.toLowerCase().replace(/:(?:80|443)$/, '');
}

/** Spells a request's target as `Hit.url` does, or gives undefined if it is no web address. */
export function toLocation(target: string, host?: string): string | undefined {
  if (target.startsWith('/'))
    return host && host !== '-' && host !== '_' && HOST.test(host) ? plainHost(host) + target : target;
  const absolute = ABSOLUTE.exec(target);
  if (!absolute || !HOST.test(absolute[1])) return undefined;
  const rest = target.slice(absolute[0].length);
  return plainHost(absolute[1]) + (rest.startsWith('/') ? rest : `/${rest}`);
}

export function hostOf(location: string): string {
  return location.slice(0, location.indexOf('/'));
}

/** The path and query. */
export function targetOf(location: string): string {
  return location.slice(location.indexOf('/'));
}

export function pathOf(location: string): string {
  const query = location.search(/[?#]/);
  return location.slice(location.indexOf('/'), query < 0 ? undefined : query);
}

/** One name for a site's hosts with and without `www`, on any port. */
export function siteOf(host: string): string {
  return host.replace(/^www\.|:\d+$/g, '');
}
