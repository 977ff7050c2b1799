// What the pages of tokens and of shared links have in common.
import type { Request } from 'express';
import type { ComponentChildren } from 'preact';
import type { Database } from '../../../store/database.js';
import { addToken, findToken, type Token, tokenKey, type TokenKind } from '../../../store/tokens/index.js';
import { MINUTE } from '../../../support/time.js';
import { field } from '../../http.js';
import { loginSignature } from '../../login/guard.js';
import { submissionId } from '../../login/submissions.js';
import { Form } from '../forms.js';

const SHOWN_FOR = 10 * MINUTE;

/** Only this login can work a key out from its form, so the next page can show a key that is stored nowhere. */
const keyOf = (request: Request, kind: TokenKind, made: string): string =>
  tokenKey(kind, loginSignature(request, `${kind} ${made}`).slice(0, 32));

/** Makes what the form asks for, and gives the query of the page that shows it. */
export async function makeKey(
  database: Database,
  request: Request,
  kind: TokenKind,
  site?: string,
): Promise<string> {
  const made = submissionId(request);
  await addToken(database, { name: field(request.body, 'name'), site }, kind, keyOf(request, kind, made));
  return `?made=${made}`;
}

export async function newKey(
  database: Database,
  request: Request,
  kind: TokenKind,
): Promise<string | undefined> {
  const key = keyOf(request, kind, field(request.query, 'made'));
  const token = await findToken(database, key, kind);
  return token && Date.now() - token.createdAt.getTime() < SHOWN_FOR ? key : undefined;
}

export function NewKey({ kind, children }: { kind: TokenKind; children: ComponentChildren }) {
  return (
    <section class="card">
      <h2>Your new {kind}</h2>
      <p class="notice good">Copy it now: it is not stored, and cannot be looked up later.</p>
      {children}
    </section>
  );
}

/** Revoking takes two steps, so that a late second click cannot hit the row that has moved up. */
export function KeyList({ title, path, tokens }: { title: string; path: string; tokens: Token[] }) {
  if (tokens.length === 0) return null;
  return (
    <section class="card">
      <h2>{title}</h2>
      <table>
        <tbody>
          {tokens.map(({ id, name, site, createdAt }) => (
            <tr>
              <th scope="row">
                {name}
                <span class="tc-under">
                  Reads {site ?? 'all sites'} · made{' '}
                  {createdAt.toLocaleDateString('en-GB', { dateStyle: 'medium' })}
                </span>
              </th>
              <td class="number">
                <details class="tc-confirm">
                  <summary class="tc-button tc-quiet" aria-label={`Revoke ${name}`}>
                    Revoke…
                  </summary>
                  <Form action={`${path}/${id}/revoke`}>
                    <button class="tc-button tc-danger">Revoke for good</button>
                  </Form>
                </details>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
