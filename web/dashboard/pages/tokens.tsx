import { type Response, Router } from 'express';
import { listSites } from '../../../store/sites/index.js';
import { listTokens, revokeToken } from '../../../store/tokens/index.js';
import type { UserError } from '../../../support/errors.js';
import { API } from '../../api/index.js';
import { field } from '../../http.js';
import { collectorUrl, type Context } from '../context.js';
import { Form, Input, mistakeOf, Select } from '../forms.js';
import { sendPage } from '../layout.js';
import { Heading, Snippet } from '../parts.js';
import { KeyList, makeKey, NewKey, newKey } from './keys.js';

export function tokenRoutes(context: Context): Router {
  const { database } = context;

  async function sendTokens(response: Response, mistake?: UserError) {
    const request = response.req;
    const [tokens, sites, key] = await Promise.all([
      listTokens(database),
      listSites(database),
      newKey(database, request, 'token'),
    ]);
    const choices = sites.map(({ name }): [string, string] => [name, name]);
    sendPage(
      response,
      { title: 'API' },
      <div class="stack tc-narrow">
        <Heading title="API tokens" lead="A token reads reports as JSON or CSV. It can change nothing." />
        {key && (
          <NewKey kind="token">
            <Snippet>{key}</Snippet>
            <p class="muted small">Try it:</p>
            <Snippet>{`curl -H "Authorization: Bearer ${key}" ${collectorUrl(context, request)}${API}/sites`}</Snippet>
          </NewKey>
        )}
        <Form action="/tokens" class="card" title="Make a token" mistake={mistake}>
          <div class="tc-fields">
            <Input
              name="name"
              label="What it is for"
              value={field(request.body, 'name')}
              placeholder="Grafana"
              autocomplete="off"
              required
            />
            <Select
              name="site"
              label="It may read"
              value={field(request.body, 'site')}
              choices={[['', 'All sites, and /metrics'], ...choices]}
            />
          </div>
          <button class="tc-button">Make the token</button>
        </Form>
        <KeyList title="Tokens" path="/tokens" tokens={tokens} />
      </div>,
    );
  }

  return Router()
    .get('/tokens', (_request, response) => sendTokens(response))
    .post('/tokens', async (request, response) => {
      try {
        const site = field(request.body, 'site') || undefined;
        response.redirect(303, `/tokens${await makeKey(database, request, 'token', site)}`);
      } catch (error) {
        await sendTokens(response.status(400), mistakeOf(error));
      }
    })
    .post('/tokens/:id/revoke', async ({ params }, response) => {
      await revokeToken(database, params.id);
      response.redirect(303, '/tokens');
    });
}
