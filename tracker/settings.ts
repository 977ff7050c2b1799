export const script = document.currentScript as HTMLScriptElement;

/** The tag's `data-` attributes. */
export const settings = script.dataset as { site: string; domain?: string; exclude?: string };

/** A switch is on where its attribute is present, like `defer`. */
export const isOn = (name: 'cookieless' | 'consent' | 'debug' | 'prefetch') => name in settings;

/** The collector's files lie next to this script, also behind a proxy's prefix. */
export const collectorUrl = (path: string) => new URL(path, script.src).href;

export function debugLog(...details: unknown[]): void {
  if (isOn('debug')) console.info('Trailcast:', ...details);
}

/** No failure of the tracker may reach the page. */
export function withoutThrowing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    debugLog(error);
  }
}
