export const script = document.currentScript as HTMLScriptElement;

/** The tag's `data-` attributes. */
export const settings = script.dataset as { site: string; domain?: string; exclude?: string };

/** A switch is on where its attribute is present, like `defer`. */
export const isOn = (name: 'cookieless' | 'consent' | 'debug' | 'prefetch') => name in settings;

/** Names the cookie and the entries in storage. */
export const key = `_tc_${settings.site}`;

/** The collector's files lie beside this one, also behind a proxy's prefix. */
export const beside = (path: string) => new URL(path, script.src).href;

export function explain(...why: unknown[]): void {
  if (isOn('debug')) console.info('Trailcast:', ...why);
}

/** Cookies and storage throw in sandboxed frames and where the visitor blocks them. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    explain(error);
  }
}

/** Does the work, unless the tag asks that nothing be kept in the browser. */
export const withStorage = <Result>(work: () => Result) => (isOn('cookieless') ? undefined : attempt(work));
