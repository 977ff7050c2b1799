import { type Response, Router } from 'express';
import { addSite } from '../../../store/sites/index.js';
import { field, isLocal } from '../../http.js';
import type { Context } from '../context.js';
import { Form, Input, Problem, problemOf, Select } from '../forms.js';
import { sendPage, sitePath } from '../layout.js';
import { Heading, timeZoneChoices } from '../parts.js';

/** People type `example.com`, and `localhost:3000` for a site that has no certificate. */
export function withScheme(address: string): string {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(address)) return address;
  return `${isLocal(`http://${address}`) ? 'http' : 'https'}://${address}`;
}

export function sendAddSite(
  response: Response,
  { isFirst, typed, problem }: { isFirst?: boolean; typed?: unknown; problem?: string },
): void {
  const title = isFirst ? 'Welcome to Trailcast' : 'Add a site';
  const timeZone = field(typed, 'timeZone') || Intl.DateTimeFormat().resolvedOptions().timeZone;
  sendPage(
    response,
    { title },
    <div class="stack tc-narrow">
      <Heading
        title={title}
        lead="Add one script tag, and each morning read where your visitors will go, what they want and where they get lost."
      />
      <Form action="/add-site" class="card">
        {isFirst && <h2>Add your site</h2>}
        <Problem>{problem}</Problem>
        <Input
          name="address"
          label="Address"
          placeholder="example.com"
          value={field(typed, 'address')}
          required
        />
        <div class="tc-fields" data-local-zone={typed ? undefined : true}>
          <Input
            name="name"
            label="Name"
            value={field(typed, 'name')}
            hint="Goes in the script tag. Leave it empty to use the address."
          />
          <Select
            name="timeZone"
            label="Time zone"
            value={timeZone}
            choices={timeZoneChoices(timeZone)}
            hint="Days and the nightly run follow it."
          />
        </div>
        <button class="tc-button">Add the site</button>
      </Form>
      <Form action="/demo" class="card">
        <h2>Or look around first</h2>
        <p class="muted">
          The demo adds a sample site with weeks of simulated visitors and finished reports. You can remove it
          in its settings.
        </p>
        <button class="tc-button tc-quiet" data-busy="Starting…">
          Try the demo
        </button>
      </Form>
    </div>,
  );
}

export function addSiteRoutes(context: Context): Router {
  return Router()
    .get('/add-site', (_request, response) => sendAddSite(response, {}))
    .post('/add-site', async ({ body }, response) => {
      const origin = withScheme(field(body, 'address').trim());
      const host = URL.parse(origin)?.hostname.replace(/^www\./, '') ?? 'site';
      try {
        const site = await addSite(context.database, {
          name: field(body, 'name').trim() || host,
          origins: [origin],
          timeZone: field(body, 'timeZone') || undefined,
        });
        response.redirect(303, sitePath(site));
      } catch (error) {
        sendAddSite(response.status(400), { typed: body, problem: problemOf(error) });
      }
    })
    .post('/demo', async (_request, response) => response.redirect(303, sitePath(await context.startDemo())));
}
