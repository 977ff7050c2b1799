import { isOn } from './settings.js';

let lastWarning: string | undefined;

/** For a mistake that the site's owner must mend, so it needs no debug switch. */
export function warnOnce(text: string): void {
  if (text !== lastWarning) console.warn('Trailcast:', text);
  lastWarning = text;
}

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
