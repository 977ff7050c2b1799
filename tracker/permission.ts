import type { Command } from './api.js';
import { changeUnsent } from './send.js';
import { setSession } from './session.js';
import { attempt, isOn, key, settings, withStorage } from './settings.js';

const OPT_OUT = '_tc:off';

let lacksConsent = isOn('consent');

export function isExcluded(url: string): boolean | undefined {
  // With a slash added, `/admin/*` covers `/admin` too.
  const address = `${url.replace(/[?#].*/, '')}/`;
  return settings.exclude?.split(/[ ,]+/).some((pattern) => {
    const escaped = (origin + encodeURI(pattern)).replace(/[^\w*]/g, '\\$&');
    return address.match(`^${escaped.replace(/\*/g, '.*')}/*$`);
  });
}

/** Why nothing may be sent or stored just now, if that is so. */
export function objection(): string | false | undefined {
  const { globalPrivacyControl, doNotTrack } = navigator as Navigator & { globalPrivacyControl?: boolean };
  return (
    ((globalPrivacyControl || doNotTrack === '1') && 'GPC or DNT') ||
    (lacksConsent && 'no consent') ||
    (attempt(() => localStorage[OPT_OUT] as string | undefined) && 'opted out')
  );
}

export function obey(command: Command): void {
  if (command === 'consent') lacksConsent = false;
  if (command === 'revoke') lacksConsent = true;
  if (command === 'opt-in') attempt(() => delete localStorage[OPT_OUT]);
  if (command === 'opt-out') attempt(() => (localStorage[OPT_OUT] = 1));
  if (objection()) {
    setSession('', 0);
    changeUnsent(() => []);
    withStorage(() => delete sessionStorage[key]);
  }
}
