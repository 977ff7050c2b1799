import { type Response, Router } from 'express';
import { randomUUID } from 'node:crypto';
import { recipientsOf } from '../../../contract/delivery.js';
import type { Site } from '../../../contract/site/index.js';
import { queueNotice, webhookSecret } from '../../../store/deliveries/index.js';
import { eraseSite } from '../../../store/erase.js';
import { latestRun, readReport } from '../../../store/runs/index.js';
import { updateSite } from '../../../store/sites/index.js';
import { FieldError } from '../../../support/errors.js';
import { siteNamed } from '../../api/context.js';
import { field } from '../../http.js';
import type { Context } from '../context.js';
import { Form, Input } from '../forms.js';
import { sendPage, sitePath } from '../layout.js';
import { Heading, Snippet } from '../parts.js';
import { knownPages } from './exclusions.js';
import { readEdit, toTexts } from './settings-edit.js';
import { SettingFields, SettingsCard } from './settings-form.js';

export function settingsRoutes(context: Context): Router {
  const { database, canMail } = context;
  async function sendSettings(
    response: Response,
    site: Site,
    refused?: { texts?: unknown; mistake: FieldError },
  ) {
    const secret = site.delivery.webhookUrl && (await webhookSecret(database, site.name));
    const pages = site.excludePaths.length > 0 ? await knownPages(context, site) : [];
    const run = await latestRun(database, site.name);
    const report = run && (await readReport(database, run.id));
    const goals = (site.goals.length === 0 && report?.goals) || [];
    sendPage(
      response,
      { title: 'Settings', site, tab: '/settings' },
      <>
        <Heading title="Settings" />
        {refused && <p class="notice bad">Nothing was changed. The marked fields say why.</p>}
        {!refused && field(response.req.query, 'saved') && (
          <p class="notice good" role="status">
            The settings are saved.
          </p>
        )}
        <Form action={sitePath(site, '/settings')} class="stack" mistake={refused?.mistake}>
          <SettingFields
            site={site}
            texts={refused?.texts ?? toTexts(site)}
            canMail={canMail}
            pages={pages}
            guesses={goals.filter(({ guessed }) => guessed)}
            sections={report?.sections ?? []}
          />
        </Form>
        {recipientsOf(site.delivery).length > 0 && (
          <SettingsCard title="Check delivery" about="The test goes to every saved recipient.">
            {secret && (
              <details>
                <summary>The secret that signs the webhook</summary>
                <Snippet>{secret}</Snippet>
              </details>
            )}
            <Form action={sitePath(site, '/test-delivery')}>
              <button class="tc-button tc-quiet">Send a test</button>
            </Form>
          </SettingsCard>
        )}
        <SettingsCard
          title="Remove this site"
          about="Its visits, crawls, reports, tokens and shared links are erased for good."
        >
          <Form action={sitePath(site, '/remove')} class="stack" mistake={refused?.mistake}>
            <Input name="confirm" label={`Type “${site.name}” to confirm`} autocomplete="off" required />
            <button class="tc-button tc-danger" data-busy="Erasing…">
              Remove the site
            </button>
          </Form>
        </SettingsCard>
      </>,
    );
  }

  return Router()
    .get('/sites/:site/settings', async ({ params }, response) =>
      sendSettings(response, await siteNamed(database, params.site)),
    )
    .post('/sites/:site/settings', async ({ params, body }, response) => {
      const site = await siteNamed(database, params.site);
      const { texts, changes, problems } = readEdit(site, body);
      if (Object.keys(problems).length > 0)
        return sendSettings(response.status(400), site, { texts, mistake: new FieldError(problems) });
      await updateSite(database, site.name, changes);
      response.redirect(303, sitePath(site, '/settings?saved=1'));
    })
    .post('/sites/:site/test-delivery', async ({ params }, response) => {
      const site = await siteNamed(database, params.site);
      const sentences = [`Summaries of ${site.name} will come this way, once a ${site.delivery.every}.`];
      const notice = {
        site: site.name,
        subject: `${site.name}: a test`,
        sections: [{ heading: 'Delivery works', sentences }],
      };
      await queueNotice(
        database,
        `test/${randomUUID()}`,
        { type: 'test', ...notice },
        recipientsOf(site.delivery),
      );
      response.redirect(303, sitePath(site, '/runs#deliveries'));
    })
    .post('/sites/:site/remove', async ({ params, body }, response) => {
      const site = await siteNamed(database, params.site);
      if (field(body, 'confirm').trim() !== site.name) {
        const mistake = new FieldError({ confirm: `Nothing was removed: type “${site.name}” to confirm.` });
        return sendSettings(response.status(400), site, { mistake });
      }
      await eraseSite(database, site.name);
      response.redirect(303, '/');
    });
}
