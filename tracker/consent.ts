import { isExcluded } from './address.js';
import type { Command } from './api.js';
import { withoutThrowing } from './console.js';
import { endSession } from './session.js';
import { isOn } from './settings.js';
import { forgetTabUrl } from './storage.js';
import { forgetUnsent } from './unsent.js';

const OPT_OUT = '_tc:off';

let lacksConsent = isOn('consent');

/** Why nothing may be sent or stored just now, if that is so. */
export function reasonNotToTrack(): string | undefined {
  const { globalPrivacyControl, doNotTrack } = navigator as Navigator & { globalPrivacyControl?: boolean };
  if (globalPrivacyControl || doNotTrack === '1') return 'GPC or DNT';
  if (lacksConsent) return 'no consent';
  if (withoutThrowing(() => localStorage[OPT_OUT] as string | undefined)) return 'opted out';
}

/** Why nothing may be sent from this address, if that is so. */
export const reasonToSkip = (url: string) => reasonNotToTrack() || (isExcluded(url) && 'excluded');

export function applyConsentCommand(command: Command): void {
  if (command === 'consent') lacksConsent = false;
  if (command === 'revoke') lacksConsent = true;
  if (command === 'opt-in') withoutThrowing(() => delete localStorage[OPT_OUT]);
  if (command === 'opt-out') withoutThrowing(() => (localStorage[OPT_OUT] = 1));
  if (command === 'revoke' || command === 'opt-out') {
    endSession();
    forgetUnsent();
    forgetTabUrl();
  }
}
