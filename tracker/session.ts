import { key, settings, withStorage } from './settings.js';

const IDLE_SECONDS = 1800;

export const randomId = () => Math.random().toString(36).slice(2, 9);

export const currentSession = () => withStorage(() => document.cookie.split(`${key}=`)[1]?.split(';')[0]);

export function setSession(id: string, seconds = IDLE_SECONDS): void {
  withStorage(
    () =>
      (document.cookie = `${key}=${id};max-age=${seconds};path=/;samesite=lax;domain=${settings.domain || ''}`),
  );
}

/** Gives nothing where the cookie does not stick, and the collector then joins the visit up. */
export function startOrProlongSession(): string | undefined {
  // Ids that begin with the time lie close together in the database's index.
  setSession(currentSession() || Date.now().toString(36) + randomId() + randomId());
  return currentSession();
}
