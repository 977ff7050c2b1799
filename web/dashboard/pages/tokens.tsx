import { type Response, Router } from 'express';
import { listSites } from '../../../store/sites/index.js';
import { addToken, listTokens, revokeToken } from '../../../store/tokens/index.js';
import { API } from '../../api/index.js';
import { field } from '../../http.js';
import { collectorUrl, type Context } from '../context.js';
import { Form, Input, Problem, problemOf, Select } from '../forms.js';
import { sendPage } from '../layout.js';
import { Heading, Snippet } from '../parts.js';

export function tokenRoutes(context: Context): Router {
  const { database } = context;

  async function sendTokens(response: Response, { key, problem }: { key?: string; problem?: string }) {
    const [tokens, sites] = await Promise.all([listTokens(database), listSites(database)]);
    const choices = sites.map(({ name }): [string, string] => [name, name]);
    sendPage(
      response,
      { title: 'API' },
      <div class="stack tc-narrow">
        <Heading title="API tokens" lead="A token reads reports as JSON or CSV. It can change nothing." />
        {key && (
          <section class="card">
            <h2>Your new token</h2>
            <p class="notice good">Copy it now: it is shown only this once.</p>
            <Snippet>{key}</Snippet>
            <p class="muted small">Try it:</p>
            <Snippet>{`curl -H "Authorization: Bearer ${key}" ${collectorUrl(context, response.req)}${API}/sites`}</Snippet>
          </section>
        )}
        <Form action="/tokens" class="card">
          <h2>Make a token</h2>
          <Problem>{problem}</Problem>
          <div class="tc-fields">
            <Input name="name" label="What it is for" placeholder="Grafana" autocomplete="off" required />
            <Select name="site" label="It may read" choices={[['', 'All sites, and /metrics'], ...choices]} />
          </div>
          <button class="tc-button">Make the token</button>
        </Form>
        {tokens.length > 0 && (
          <section class="card">
            <h2>Tokens</h2>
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
                      <Form action={`/tokens/${id}/revoke`}>
                        <button class="tc-button tc-danger" aria-label={`Revoke ${name}`}>
                          Revoke
                        </button>
                      </Form>
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        )}
      </div>,
    );
  }

  return Router()
    .get('/tokens', (_request, response) => sendTokens(response, {}))
    .post('/tokens', async ({ body }, response) => {
      try {
        const { key } = await addToken(database, {
          name: field(body, 'name'),
          site: field(body, 'site') || undefined,
        });
        await sendTokens(response, { key });
      } catch (error) {
        await sendTokens(response.status(400), { problem: problemOf(error) });
      }
    })
    .post('/tokens/:id/revoke', async ({ params }, response) => {
      await revokeToken(database, params.id);
      response.redirect(303, '/tokens');
    });
}
