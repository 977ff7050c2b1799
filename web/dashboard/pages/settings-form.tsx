import type { ComponentChildren } from 'preact';
import type { Goal } from '../../../contract/goal.js';
import { PAPER_PARAMETERS } from '../../../contract/method.js';
import type { SectionReport } from '../../../contract/report/sections.js';
import type { Site } from '../../../contract/site/index.js';
import { type NamedSetting, type Setting, SETTINGS } from '../../../contract/site/settings.js';
import { counted } from '../../../support/spelling.js';
import { field } from '../../http.js';
import { Input, Lines, Select } from '../forms.js';
import { NoMailServer, Snippet, timeZoneChoices } from '../parts.js';
import { PatternMatches } from './exclusions.js';
import { shownField, toTexts } from './settings-edit.js';

const CARDS: Record<Setting['field']['card'], { title: string; about: string }> = {
  goals: {
    title: 'Goals',
    about:
      'What the site is for. From the next run, they apply to all its history. With none, Trailcast guesses.',
  },
  sections: {
    title: 'Sections',
    about:
      'The parts of the site. Where single pages are too rare to speak of, the report speaks of their section. With none, Trailcast finds them.',
  },
  pages: { title: 'Pages', about: 'What counts as a page of this site. Changes apply to views from now on.' },
  run: { title: 'Nightly run', about: 'When it starts, and how much it looks back over.' },
  delivery: {
    title: 'Delivery',
    about: 'Who gets the summary, and word of a failed run, a silent site or unusual traffic.',
  },
};

export function SettingsCard(props: {
  id?: string;
  title: string;
  about: string;
  children: ComponentChildren;
}) {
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

interface FormState {
  site: Site;
  texts: unknown;
}

function PaperParameterFields({ label, texts }: { label: string; texts: unknown }) {
  return (
    <details open={Object.keys(PAPER_PARAMETERS).some((name) => field(texts, name))}>
      <summary>{label}</summary>
      <div class="tc-fields">
        {Object.entries(PAPER_PARAMETERS).map(([name, { default: usual, help }]) => (
          <Input name={name} value={field(texts, name)} label={name} placeholder={`${usual}`} hint={help} />
        ))}
      </div>
    </details>
  );
}

function SettingField({ setting, site, texts }: FormState & { setting: NamedSetting }) {
  const { name, input, choices = {} } = setting;
  const { label, hint, placeholder } = setting.field;
  const shared = { name, label, hint, value: field(texts, name) };
  switch (input) {
    case 'list':
    case 'lines':
      return <Lines {...shared} placeholder={placeholder} />;
    case 'zone':
      return <Select {...shared} choices={timeZoneChoices(site.timeZone)} />;
    case 'choice':
      return <Select {...shared} choices={Object.entries(choices)} />;
    case 'parameters':
      return <PaperParameterFields label={label} texts={texts} />;
    default:
      return (
        <Input {...shared} type={input} placeholder={placeholder} required={setting.atFirst !== undefined} />
      );
  }
}

function Guesses({ goals }: { goals: Goal[] }) {
  return (
    <>
      <p class="muted small">The last report guessed these. To keep one, copy it above.</p>
      <Snippet>{goals.map(({ name, target }) => `${name}=${target}`).join('\n')}</Snippet>
    </>
  );
}

function LastSections({ sections }: { sections: SectionReport[] }) {
  return (
    <>
      {!sections[0].isOwn && (
        <>
          <p class="muted small">
            The last report found these. To change them, copy them above and edit the list.
          </p>
          <Snippet>{sections.map(({ name }) => name).join('\n')}</Snippet>
        </>
      )}
      {sections.map(({ name, pages, visits, isFolded }) => (
        <p class="muted small">
          <code>{name}</code> had {counted(pages, 'page')} and {counted(visits, 'visit')} in the last report
          {isFolded && ', which speaks of it as a whole'}.
        </p>
      ))}
    </>
  );
}

function MailNotice({ site }: { site: Site }) {
  return (
    <p class={site.delivery.mailTo.length > 0 ? 'notice warn' : 'notice'}>
      <NoMailServer />
    </p>
  );
}

function rowsOf(card: string): NamedSetting[][] {
  const settings = SETTINGS.filter((setting) => setting.field.card === card);
  return [...new Set(settings.map((setting) => setting.field.row))].map((row) =>
    settings.filter((setting) => setting.field.row === row),
  );
}

export function SettingFields({
  canMail,
  pages,
  guesses,
  sections,
  ...form
}: FormState & { canMail: boolean; pages: string[]; guesses: Goal[]; sections: SectionReport[] }) {
  return (
    <>
      {Object.entries(toTexts(form.site)).map(([name, text]) => (
        <input type="hidden" name={shownField(name)} value={text} />
      ))}
      {Object.entries(CARDS).map(([card, heading]) => (
        <SettingsCard id={card} {...heading}>
          {rowsOf(card).map((row) => (
            <>
              <div class="tc-fields">
                {row.map((setting) => (
                  <SettingField setting={setting} {...form} />
                ))}
              </div>
              {row.some(({ name }) => name === 'excludePaths') && (
                <PatternMatches patterns={form.site.excludePaths} pages={pages} />
              )}
              {card === 'goals' && guesses.length > 0 && <Guesses goals={guesses} />}
              {card === 'sections' && sections.length > 0 && <LastSections sections={sections} />}
              {!canMail && row.some(({ name }) => name === 'mailTo') && <MailNotice site={form.site} />}
            </>
          ))}
          <button class="tc-button">Save</button>
        </SettingsCard>
      ))}
    </>
  );
}
