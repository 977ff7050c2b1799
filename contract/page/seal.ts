// A doubtful page is stored under its hidden name and a keyed hash of its real one. The hash lets it get its
// real name back, should the page turn out to be public.
import { createHmac } from 'node:crypto';
import type { Session } from '../session.js';
import { hideDoubtful, type PageRules } from './index.js';

/** No page's name holds a control character. */
const SEAL = '\u001f';

export function sealOf(text: string, key: string): string {
  return createHmac('sha256', key).update(text).digest('base64url').slice(0, 10);
}

/** The name to store. It is the page's own where nothing in it is doubtful. */
export function sealPage(page: string, rules: PageRules, key: string): string {
  const hidden = hideDoubtful(page, rules);
  return hidden === page ? page : hidden + SEAL + sealOf(page, key);
}

export const isSealed = (page: string): boolean => page.includes(SEAL);

export const withoutSeal = (page: string): string =>
  isSealed(page) ? page.slice(0, page.indexOf(SEAL)) : page;

/** Gives each sealed page of a session its real name if that is known, and otherwise its hidden one. */
export function unsealSession(session: Session, realNames: ReadonlyMap<string, string>): Session {
  const nameOf = (page: string): string => realNames.get(page) ?? withoutSeal(page);
  for (const view of session.views) {
    if (isSealed(view.page)) view.page = nameOf(view.page);
    if (view.from && isSealed(view.from)) view.from = nameOf(view.from);
  }
  for (const event of session.events ?? []) {
    if (event.page && isSealed(event.page)) event.page = nameOf(event.page);
    if (event.detail && isSealed(event.detail)) event.detail = nameOf(event.detail);
  }
  return session;
}

/** The real names of those public pages that would be stored sealed. */
export function realNamesOf(
  publicPages: readonly string[],
  rules: PageRules,
  key: string,
): Map<string, string> {
  return new Map(
    publicPages.map((page) => [sealPage(page, rules, key), page] as const).filter(([name]) => isSealed(name)),
  );
}
