// The rules that hold for every form of the dashboard.
import type { Request, RequestHandler, Response } from 'express';
import { timingSafeEqual } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Database } from '../../store/database.js';
import { digest, randomKey } from '../../store/logins/index.js';
import { claimSubmission, settleSubmission } from '../../store/logins/submissions.js';
import { SECOND } from '../../support/time.js';
import { field, fields, isReading, Refusal } from '../http.js';
import { formToken } from './guard.js';

/** Less than a proxy waits. */
const LONGEST_WAIT = 50 * SECOND;
const LOOK_EVERY = SECOND / 10;
/** What the login adds to a form, or changes in it. */
const LOGIN_FIELDS = new Set(['token', 'secret', 'next', 'resend']);

/** The fields of the form itself. */
export function ownFields({ body }: Request): [name: string, value: string][] {
  return Object.keys((body as object | undefined) ?? {})
    .filter((name) => !LOGIN_FIELDS.has(name))
    .flatMap((name) => fields(body, name).map((value): [string, string] => [name, value]));
}

/** A browser says where a form was, and no page can make it lie. */
export function isFromOwnPage(request: Request): boolean {
  const site = request.get('sec-fetch-site');
  // Browsers send that header only over https and to localhost.
  if (site) return site === 'same-origin';
  const origin = URL.parse(request.get('origin') ?? '');
  return origin !== null && origin.host === request.host;
}

/**
 * SameSite is not enough: the tracked site is often a sibling of the dashboard's host. A form that is older
 * than the login has another token, and passes on the browser's word.
 */
export function requireOwnForm(request: Request): void {
  const token = field(request.body, 'token');
  const [sent, expected] = [token, formToken(request)].map((text) => Buffer.from(digest(text)));
  if (timingSafeEqual(sent, expected) || (field(request.body, 'once') && isFromOwnPage(request))) return;
  throw new Refusal(
    403,
    'This form is out of date or came from another site; reload its page and try again.',
  );
}

/** The same for one drawing of a form that is sent twice with the same content. */
export function submissionId(request: Request): string {
  if (!field(request.body, 'once')) return randomKey();
  return digest(JSON.stringify([request.path, ownFields(request)]));
}

/** A response has no event for this, once the browser has hung up, as it does at the second click. */
function onAnswer(response: Response, listener: () => void): void {
  const end = response.end.bind(response) as (...parts: unknown[]) => Response;
  response.end = (...parts: unknown[]) => {
    listener();
    return end(...parts);
  };
}

/** A form acts once. Sent again, by a second click or a reload, it leads where it led the first time. */
export function guardForms(database: Database, logger: Logger): RequestHandler {
  return async (request, response, next) => {
    if (isReading(request)) return next();
    requireOwnForm(request);
    const id = submissionId(request);
    for (const deadline = Date.now() + LONGEST_WAIT; Date.now() < deadline; await sleep(LOOK_EVERY)) {
      const earlier = await claimSubmission(database, id);
      if (earlier?.location) return response.redirect(303, earlier.location);
      if (earlier) continue;
      onAnswer(response, () => {
        settleSubmission(database, id, response.get('Location')).catch((error: unknown) =>
          logger.warn({ err: error }, "a form's outcome could not be stored"),
        );
      });
      return next();
    }
    throw new Refusal(
      409,
      'This form was sent before and is still being carried out; look again in a while.',
    );
  };
}
