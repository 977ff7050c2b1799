import { type Response, Router } from 'express';
import { sharedLink } from '../../../contract/link.js';
import type { Site } from '../../../contract/site/index.js';
import { listTokens, revokeToken } from '../../../store/tokens/index.js';
import type { UserError } from '../../../support/errors.js';
import { siteNamed } from '../../api/context.js';
import { field, isLocal } from '../../http.js';
import { collectorUrl, type Context } from '../context.js';
import { Form, Input, mistakeOf } from '../forms.js';
import { sendPage, sitePath } from '../layout.js';
import { Heading, Snippet } from '../parts.js';
import { KeyList, makeKey, NewKey, newKey } from './keys.js';

export function shareRoutes(context: Context): Router {
  const { database } = context;

  async function sendLinks(response: Response, site: Site, mistake?: UserError) {
    const request = response.req;
    const [links, key] = await Promise.all([
      listTokens(database, 'link', site.name),
      newKey(database, request, 'link'),
    ]);
    const [path, address] = [sitePath(site, '/share'), collectorUrl(context, request)];
    sendPage(
      response,
      { title: 'Share', site, tab: '/share' },
      <div class="stack tc-narrow">
        <Heading
          title="Share"
          lead={`Whoever has a link can read the reports and traffic of ${site.name}, with no login. They can change nothing, and see no settings, raw visits or other sites.`}
        />
        {key && (
          <NewKey kind="link">
            <Snippet>{sharedLink(address, key)}</Snippet>
            {isLocal(address) && (
              <p class="notice warn">
                This address works only on this machine. Give Trailcast a public one, and name it with{' '}
                <code>--public-url</code>.
              </p>
            )}
            <p class="muted small">To see what a guest sees, open it in a private window.</p>
          </NewKey>
        )}
        <Form action={path} class="card" title="Make a link" mistake={mistake}>
          <Input
            name="name"
            label="Who it is for"
            value={field(request.body, 'name')}
            placeholder="Marketing"
            hint="Only you see this. Give each team its own link, to revoke them one by one."
            autocomplete="off"
            required
          />
          <button class="tc-button">Make the link</button>
        </Form>
        <KeyList title="Links" path={path} tokens={links} />
      </div>,
    );
  }

  return Router()
    .get('/sites/:site/share', async ({ params }, response) =>
      sendLinks(response, await siteNamed(database, params.site)),
    )
    .post('/sites/:site/share', async (request, response) => {
      const site = await siteNamed(database, request.params.site);
      try {
        response.redirect(
          303,
          sitePath(site, `/share${await makeKey(database, request, 'link', site.name)}`),
        );
      } catch (error) {
        await sendLinks(response.status(400), site, mistakeOf(error));
      }
    })
    .post('/sites/:site/share/:id/revoke', async ({ params }, response) => {
      const site = await siteNamed(database, params.site);
      await revokeToken(database, params.id, 'link');
      response.redirect(303, sitePath(site, '/share'));
    });
}
