import type { ComponentChildren } from 'preact';
import { PAPER_PARAMETERS } from '../../../contract/method.js';
import type { Site, SiteSettings } from '../../../contract/site.js';
import { field } from '../../http.js';
import { Input, Lines, Select } from '../forms.js';
import { timeZoneChoices } from '../parts.js';
import { withScheme } from './add-site.js';

/** The settings as the form spells them. */
export function toTexts(site: Site): Record<string, string> {
  return {
    origins: site.origins.join('\n'),
    timeZone: site.timeZone,
    nightlyAt: site.nightlyAt,
    keepParameters: site.keepParameters.join('\n'),
    excludePaths: site.excludePaths.join('\n'),
    windowDays: `${site.windowDays}`,
    retentionDays: `${site.retentionDays}`,
    method: site.method,
    every: site.delivery.every,
    mailTo: site.delivery.mailTo.join('\n'),
    webhookUrl: site.delivery.webhookUrl ?? '',
    ...Object.fromEntries(Object.entries(site.parameters).map(([name, value]) => [name, `${value}`])),
  };
}

/** The store checks the result, so a choice that the form never offered is refused there. */
export function toSettings(texts: unknown): Partial<SiteSettings> {
  const text = (name: string) => field(texts, name).trim();
  const list = (name: string, separator = /[\s,;]+/) =>
    [...new Set(text(name).split(separator))].filter(Boolean);
  const parameters = Object.keys(PAPER_PARAMETERS).filter(text);
  return {
    origins: list('origins').map(withScheme),
    timeZone: text('timeZone'),
    nightlyAt: text('nightlyAt'),
    keepParameters: list('keepParameters'),
    excludePaths: list('excludePaths', /\s*\n\s*/),
    windowDays: Number(text('windowDays')),
    retentionDays: Number(text('retentionDays')),
    method: text('method') as Site['method'],
    parameters: Object.fromEntries(parameters.map((name) => [name, Number(text(name))])),
    delivery: {
      every: text('every') as Site['delivery']['every'],
      mailTo: list('mailTo'),
      webhookUrl: text('webhookUrl') || undefined,
    },
  };
}

export function Setting(props: { id?: string; title: string; about: string; children: ComponentChildren }) {
  return (
    <section class="card tc-setting" id={props.id}>
      <div>
        <h2>{props.title}</h2>
        <p class="muted small">{props.about}</p>
      </div>
      <div class="stack">{props.children}</div>
    </section>
  );
}

export function SettingFields({ site, texts, canMail }: { site: Site; texts: unknown; canMail: boolean }) {
  const bind = (name: string) => ({ name, value: field(texts, name) });
  const save = <button class="tc-button">Save</button>;
  return (
    <>
      <Setting
        id="pages"
        title="Pages"
        about="What counts as a page of this site. Changes apply to views from now on."
      >
        <Lines
          {...bind('origins')}
          label="Addresses"
          hint="One on each line. Views from any other address are refused."
        />
        <div class="tc-fields">
          <Lines
            {...bind('excludePaths')}
            label="Pages to leave out"
            placeholder="/admin/*"
            hint="One pattern on each line."
          />
          <Lines
            {...bind('keepParameters')}
            label="Parameters that tell pages apart"
            placeholder="sku"
            hint="Common ones, such as id, are kept already."
          />
        </div>
        {save}
      </Setting>
      <Setting title="Nightly run" about="When it starts, and how much it looks back over.">
        <div class="tc-fields">
          <Select {...bind('timeZone')} label="Time zone" choices={timeZoneChoices(site.timeZone)} />
          <Input {...bind('nightlyAt')} label="Start" type="time" required />
          <Select
            {...bind('method')}
            label="Method"
            choices={[
              ['colony', 'Colony (recommended)'],
              ['paper', 'As in the papers'],
            ]}
          />
        </div>
        <div class="tc-fields">
          <Input
            {...bind('windowDays')}
            label="Days to train on"
            type="number"
            required
            hint="Fewer days follow change sooner."
          />
          <Input
            {...bind('retentionDays')}
            label="Days to keep visits"
            type="number"
            required
            hint="Older ones are erased at the next run."
          />
        </div>
        <details open={Object.keys(PAPER_PARAMETERS).some((name) => field(texts, name))}>
          <summary>The papers' parameters</summary>
          <div class="tc-fields">
            {Object.entries(PAPER_PARAMETERS).map(([name, { default: usual, help }]) => (
              <Input {...bind(name)} label={name} placeholder={`${usual}`} hint={help} />
            ))}
          </div>
        </details>
        {save}
      </Setting>
      <Setting
        id="delivery"
        title="Delivery"
        about="Who gets the summary, and word of a failed run or a silent site."
      >
        <Lines {...bind('mailTo')} label="Mail to" placeholder="ana@example.com" />
        {!canMail && (
          <p class={site.delivery.mailTo.length > 0 ? 'notice warn' : 'notice'}>
            This server has no mail server to send through. Start it with <code>--smtp-url</code> and{' '}
            <code>--mail-from</code>.
          </p>
        )}
        <div class="tc-fields">
          <Input {...bind('webhookUrl')} label="Webhook" type="url" placeholder="https://example.com/hook" />
          <Select
            {...bind('every')}
            label="How often"
            choices={[
              ['day', 'Daily'],
              ['week', 'Weekly, on Monday'],
            ]}
          />
        </div>
        {save}
      </Setting>
    </>
  );
}
