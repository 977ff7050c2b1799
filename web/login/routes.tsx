import { type Response, Router } from 'express';
import type { Database } from '../../store/database.js';
import { endLoginSession } from '../../store/logins/index.js';
import { Input, Problem } from '../dashboard/forms.js';
import { sendPage } from '../dashboard/layout.js';
import { field } from '../http.js';
import { hasLogin, logIn } from './guard.js';
import { checkGuess } from './guesses.js';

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
    const verdict = await checkGuess(database, request, field(request.body, 'secret').trim());
    if ('retryAfter' in verdict) {
      response.status(429).set('Retry-After', `${verdict.retryAfter}`);
      return sendForm(
        response,
        next,
        `Too many secrets are being tried. Try again in ${verdict.retryAfter} seconds.`,
      );
    }
    if (!verdict.isRight) return sendForm(response.status(403), next, 'That is not the login secret.');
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
