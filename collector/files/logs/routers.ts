/** How frameworks name the request in which a router fetches a page's data, and not the page itself. */
const DATA_PATHS = [
  // Next.js's pages router
  /\/_next\/data\/[^/]+(\/.*)\.json$/,
  // Gatsby
  /\/page-data(\/.*)\/page-data\.json$/,
  // SvelteKit, Nuxt and Qwik
  /()\/(?:__data|_payload|q-data)\.json$/,
  // React Router
  /(?:\/_(?:root)?|())\.data$/,
];
/** Next.js's app router, and Remix. */
const MARK = /^_(?:rsc|data)=/;
const ROUTERS_OWN = /^(?:_rsc|_data|_routes|x-sveltekit-[\w-]+)=|^[\da-f-]{36}$/;
const MAY_BE_FETCH = /[?&]_(?:rsc|data)=|\.(?:data|json)(?:\?|$)/;

export interface RouterFetch {
  /** The path and query of the page whose data it is. */
  target: string;
  /** Next.js gives all of one page's prefetches the same. */
  token?: string;
}

export function readRouterFetch(target: string): RouterFetch | undefined {
  if (!MAY_BE_FETCH.test(target)) return undefined;
  const [asked, query = ''] = target.split(/\?(.*)/s);
  const pairs = query ? query.split('&') : [];
  const pattern = DATA_PATHS.find((known) => known.test(asked));
  if (!pattern && !pairs.some((pair) => MARK.test(pair))) return undefined;
  // A site that Next.js exported keeps the data in text files.
  const path =
    (pattern ? asked.replace(pattern, '$1') : asked.replace(/\.txt$/, '')).replace(/\/index$/, '/') || '/';
  // The pages router repeats the path's variable parts in the query.
  const repeatsPath = (pair: string) =>
    pattern === DATA_PATHS[0] && path.split('/').includes(pair.split('=')[1]);
  const kept = pairs.filter((pair) => !ROUTERS_OWN.test(pair) && !repeatsPath(pair));
  return {
    target: kept.length > 0 ? `${path}?${kept.join('&')}` : path,
    token: pairs.find((pair) => pair.startsWith('_rsc=')),
  };
}
