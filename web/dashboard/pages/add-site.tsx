import { type Response, Router } from 'express';
import { InvalidSettings } from '../../../contract/site/problems.js';
import { addSite } from '../../../store/sites/index.js';
import { FieldError, type UserError } from '../../../support/errors.js';
import { machineZone } from '../../../support/zone-names.js';
import { field } from '../../http.js';
import type { Context } from '../context.js';
import { Form, Input, mistakeOf, Select } from '../forms.js';
import { sendPage, sitePath } from '../layout.js';
import { Heading, timeZoneChoices } from '../parts.js';
import { withScheme } from './settings-edit.js';

/** Puts the problems of a site's settings under this form's fields. */
function inFields(error: unknown, isNameTyped: boolean): UserError {
  if (!(error instanceof InvalidSettings)) return mistakeOf(error);
  const { origins, name, timeZone } = Object.fromEntries(
    error.problems.map(({ setting, advice }) => [setting, advice]),
  );
  // A name that was taken from a wrong address is no mistake of its own.
  return new FieldError({
    ...(origins && { address: origins }),
    ...(name && (isNameTyped || !origins) && { name }),
    ...(timeZone && { timeZone }),
  });
}

export function sendAddSite(
  response: Response,
  { isFirst, typed, mistake }: { isFirst?: boolean; typed?: unknown; mistake?: UserError },
): void {
  const title = isFirst ? 'Welcome to Trailcast' : 'Add a site';
  const timeZone = field(typed, 'timeZone') || machineZone();
  sendPage(
    response,
    { title },
    <div class="stack tc-narrow">
      <Heading
        title={title}
        lead="Add one script tag, and each morning read where your visitors will go, what they want and where they get lost."
      />
      <Form action="/add-site" class="card" title={isFirst ? 'Add your site' : undefined} mistake={mistake}>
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
      const name = field(body, 'name').trim();
      try {
        const site = await addSite(context.database, {
          name: name || host,
          origins: [origin],
          timeZone: field(body, 'timeZone') || undefined,
        });
        response.redirect(303, sitePath(site));
      } catch (error) {
        sendAddSite(response.status(400), { typed: body, mistake: inFields(error, name !== '') });
      }
    })
    .post('/demo', async (_request, response) => response.redirect(303, sitePath(await context.startDemo())));
}
