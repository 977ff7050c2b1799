import { type Request, type Response, Router } from 'express';
import ipaddr from 'ipaddr.js';
import type { Database } from '../../store/database.js';
import { countAttempt, digest, endLoginSession, forgetAttempts, isSecret } from '../../store/logins/index.js';
import { MINUTE } from '../../support/time.js';
import { Input, Problem } from '../dashboard/forms.js';
import { sendPage } from '../dashboard/layout.js';
import { field } from '../http.js';
import { hasLogin, logIn } from './guard.js';

const MAX_ATTEMPTS = 10;

/** Guesses count by network, since one machine can have many addresses and none may be stored. */
function networkOf({ ip = '' }: Request): string {
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  return digest(
    `${address
      .toByteArray()
      .slice(0, address.kind() === 'ipv4' ? 3 : 6)
      .join()}`,
  );
}

/** Only a page of the dashboard, so that a crafted link cannot send the owner elsewhere. */
const destination = (next: string): string => (/^\/(sites\/|tokens|add-site)/.test(next) ? next : '/');

function sendForm(response: Response, next: string, problem?: string): void {
  sendPage(
    response,
    { title: 'Log in', anonymous: true },
    <div class="stack tc-narrow tc-login">
      <form method="post" action="/login" class="card">
        <h1>Log in</h1>
        <Problem>{problem}</Problem>
        <input type="hidden" name="next" value={next} />
        <Input
          name="secret"
          label="Login secret"
          type="password"
          autocomplete="current-password"
          required
          hint="Trailcast printed it when it first started."
        />
        <button class="tc-button">Log in</button>
      </form>
      <p class="muted small">
        Lost it? Run <code>trailcast token reset-login</code> on the server to get a new one.
      </p>
    </div>,
  );
}

export function loginRoutes(database: Database): Router {
  const router = Router();

  router.get('/login', async (request, response) => {
    const next = field(request.query, 'next');
    if (await hasLogin(database, request)) response.redirect(303, destination(next));
    else sendForm(response, next);
  });

  router.post('/login', async (request, response) => {
    const next = field(request.body, 'next');
    const network = networkOf(request);
    // Counted before it is checked, so that guesses sent all at once are limited too.
    const { count, expiresAt } = await countAttempt(database, network);
    if (count > MAX_ATTEMPTS) {
      const minutes = Math.ceil((expiresAt.getTime() - Date.now()) / MINUTE);
      response.status(429).set('Retry-After', `${minutes * 60}`);
      return sendForm(response, next, `Too many wrong secrets. Try again in ${minutes} min.`);
    }
    if (!(await isSecret(database, field(request.body, 'secret').trim())))
      return sendForm(response.status(403), next, 'That is not the login secret.');
    await forgetAttempts(database, network);
    await logIn(database, request, response);
    response.redirect(303, destination(next));
  });

  router.get('/login/:key', async (request, response) => {
    if (await endLoginSession(database, request.params.key, 'link')) await logIn(database, request, response);
    else if (!(await hasLogin(database, request)))
      return sendForm(response.status(403), '', 'That link has been used or is over an hour old.');
    response.redirect(303, destination(field(request.query, 'next')));
  });

  return router;
}
