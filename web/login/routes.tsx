import { type Request, type Response, Router } from 'express';
import { endLoginSession } from '../../store/logins/index.js';
import { findToken } from '../../store/tokens/index.js';
import type { Context } from '../dashboard/context.js';
import { Input, Problem } from '../dashboard/forms.js';
import { sendPage, sitePath } from '../dashboard/layout.js';
import { field, isLocal, isReading, Refusal } from '../http.js';
import { callerOf } from './access.js';
import { keepLink, logIn, logOut } from './guard.js';
import { checkGuess } from './guesses.js';
import { isFromOwnPage, ownFields, requireOwnForm } from './submissions.js';

/** Only a page of the dashboard, so that a crafted link cannot send the owner elsewhere. */
const destination = (next: string): string => (/^\/(sites\/|tokens|add-site|demo)/.test(next) ? next : '/');

const isOwner = (request: Request): boolean => callerOf(request).role === 'owner';

/** The command names the server's folders, so only a browser on the same machine sees it. */
function LostSecret({ context, request }: { context: Context; request: Request }) {
  const isOnServer =
    /^(::1|(::ffff:)?127\..*)$/.test(request.socket.remoteAddress ?? '') &&
    !request.get('x-forwarded-for') &&
    isLocal(`http://${request.host}`);
  return isOnServer ? (
    <p class="muted small">
      Lost it? Run <code>{context.command('token reset-login')}</code> to get a new one.
    </p>
  ) : (
    <p class="muted small">Lost it? At each start, the server prints the command that makes a new one.</p>
  );
}

interface LoginForm {
  next: string;
  problem?: string;
  /** The request holds another form, which goes on to `next` after the login. */
  resend?: boolean;
}

function sendForm(context: Context, response: Response, { next, problem, resend }: LoginForm): void {
  const hidden = [['next', next], ...(resend ? [['resend', '1'], ...ownFields(response.req)] : [])];
  sendPage(
    response,
    { title: 'Log in', anonymous: true },
    <div class="stack tc-narrow tc-login">
      <form method="post" action="/login" class="card">
        <h1>Log in</h1>
        <Problem>{problem}</Problem>
        {resend && (
          <p class="notice">Your login has ended. What you typed is kept, and is sent once you log in.</p>
        )}
        {hidden.map(([name, value]) => (
          <input type="hidden" name={name} value={value} />
        ))}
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
      {!resend && next.startsWith('/sites/') && (
        <p class="muted small">
          Was this site shared with you? Open the link that you were given, and then this address again.
        </p>
      )}
      <LostSecret context={context} request={response.req} />
    </div>,
  );
}

/** Another site's form is never kept, or the owner's login would carry it out. */
export function askForLogin(context: Context, response: Response): void {
  const request = response.req;
  const next = request.originalUrl;
  if (!isReading(request) && isFromOwnPage(request))
    return sendForm(context, response.status(403), { next, resend: true });
  response.redirect(
    303,
    isReading(request) && next !== '/' ? `/login?next=${encodeURIComponent(next)}` : '/login',
  );
}

export function loginRoutes(context: Context): Router {
  const { database } = context;
  const router = Router();

  router.get('/login', (request, response) => {
    const next = field(request.query, 'next');
    if (isOwner(request)) response.redirect(303, destination(next));
    else sendForm(context, response, { next });
  });

  router.post('/login', async (request, response) => {
    const next = field(request.body, 'next');
    const resend = field(request.body, 'resend') !== '' && isFromOwnPage(request);
    const refuse = (status: number, problem: string) =>
      sendForm(context, response.status(status), { next, resend, problem });
    const verdict = await checkGuess(database, request, field(request.body, 'secret').trim());
    if ('retryAfter' in verdict) {
      response.set('Retry-After', `${verdict.retryAfter}`);
      return refuse(429, `Too many secrets are being tried. Try again in ${verdict.retryAfter} seconds.`);
    }
    if (!verdict.isRight) return refuse(403, 'That is not the login secret.');
    await logIn(database, request, response);
    // With 307, the browser posts the same fields again.
    response.redirect(resend ? 307 : 303, destination(next));
  });

  router.get('/login/:key', async (request, response) => {
    if (await endLoginSession(database, request.params.key, 'link')) await logIn(database, request, response);
    else if (!isOwner(request)) {
      const problem = 'That link has been used or is over an hour old.';
      return sendForm(context, response.status(403), { next: '', problem });
    }
    response.redirect(303, destination(field(request.query, 'next')));
  });

  router.post('/logout', async (request, response) => {
    if (isOwner(request)) requireOwnForm(request);
    await logOut(database, request, response);
    response.redirect(303, '/login');
  });

  // The key moves into a cookie at once, so that no page has it in its address to pass on.
  router.get('/share/:key', async (request, response) => {
    const site = (await findToken(database, request.params.key, 'link'))?.site;
    if (!site) throw new Refusal(404, 'This link has been revoked or is not whole; ask for a new one.');
    keepLink(request, response, site, request.params.key);
    response.redirect(303, sitePath({ name: site }));
  });

  return router;
}
