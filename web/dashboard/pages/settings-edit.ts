// The settings as the form's texts, and what a sent form changes in them.
import { PAPER_PARAMETERS } from '../../../contract/method.js';
import { parseSite, type Site, type SiteSettings } from '../../../contract/site/index.js';
import { InvalidSettings, type SettingProblem } from '../../../contract/site/problems.js';
import { type NamedSetting, SETTINGS, settingsFrom, settingValue } from '../../../contract/site/settings.js';
import { field, fields, isLocal } from '../../http.js';

type Texts = Record<string, string>;

/** The hidden field that holds what a field showed when its form was drawn. */
export const shownField = (name: string): string => `shown.${name}`;

/** People type `example.com`, and `localhost:3000` for a site that has no certificate. */
export function withScheme(address: string): string {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(address)) return address;
  return `${isLocal(`http://${address}`) ? 'http' : 'https'}://${address}`;
}

/** Each of the papers' parameters has a field of its own. */
const fieldsOf = ({ name, input }: NamedSetting): string[] =>
  input === 'parameters' ? Object.keys(PAPER_PARAMETERS) : [name];

export function toTexts(site: Site): Texts {
  const values = SETTINGS.flatMap((setting) =>
    fieldsOf(setting).map((name) => [
      name,
      setting.input === 'parameters' ? site.parameters[name] : settingValue(setting, site),
    ]),
  );
  return Object.fromEntries(values.map(([name, value]) => [name, [value].flat().join('\n')])) as Texts;
}

const itemsOf = ({ input }: NamedSetting, text: string): string[] =>
  [...new Set(text.trim().split(input === 'list' ? /[\s,;]+/ : /\s*\n\s*/))].filter(Boolean);

function valueFromForm(setting: NamedSetting, texts: Texts): unknown {
  const textOf = (name: string) => field(texts, name).trim();
  const text = textOf(setting.name);
  switch (setting.input) {
    case 'list':
    case 'lines':
      return setting.name === 'origins' ? itemsOf(setting, text).map(withScheme) : itemsOf(setting, text);
    case 'number':
      return Number(text);
    case 'url':
      return text || undefined;
    case 'parameters':
      return Object.fromEntries(
        fieldsOf(setting)
          .filter(textOf)
          .map((name) => [name, Number(textOf(name))]),
      );
    default:
      return text;
  }
}

/** The store checks the result, so a choice that the form never offered is refused there. */
export function toSettings(texts: Texts, settings = SETTINGS, site?: Site): Partial<SiteSettings> {
  return settingsFrom(
    settings.map((setting) => [setting, valueFromForm(setting, texts)]),
    site,
  );
}

/** The field to show a problem beside, and its words there. */
function placed({ setting: name, item, advice }: SettingProblem, texts: Texts): [string, string] {
  if (typeof item?.key !== 'number') return [item?.key ?? name, advice];
  const setting = SETTINGS.find((one) => one.name === name)!;
  const typed = itemsOf(setting, texts[name])[item.key];
  const line = texts[name].split('\n').findIndex((text) => itemsOf(setting, text).includes(typed));
  return [name, `Line ${line + 1}, “${typed}”: ${advice}`];
}

export interface SettingsEdit {
  /** Today's settings, with what was typed over them. */
  texts: Texts;
  changes: Partial<SiteSettings>;
  /** By field. With any, nothing is to be saved. */
  problems: Texts;
}

/** Only what was edited in the form counts, so that an older tab undoes nothing that was saved since. */
export function readEdit(site: Site, body: unknown): SettingsEdit {
  const texts = toTexts(site);
  const problems: Texts = {};
  const edited = new Set<string>();
  for (const [name, now] of Object.entries(texts)) {
    const [typed, shown = now] = [name, shownField(name)].map((key) =>
      fields(body, key).at(0)?.replaceAll('\r\n', '\n'),
    );
    if (typed === undefined || typed.trim() === shown.trim() || typed.trim() === now) continue;
    texts[name] = typed;
    edited.add(name);
    if (shown === now) continue;
    const newer = now ? `changed to “${now.replaceAll('\n', ', ')}”` : 'emptied';
    problems[name] = `This was ${newer} after you opened the page. Save again to replace that.`;
  }
  const settings = SETTINGS.filter((setting) => fieldsOf(setting).some((name) => edited.has(name)));
  const changes = toSettings(texts, settings, site);
  try {
    parseSite({ ...site, ...changes });
  } catch (error) {
    if (!(error instanceof InvalidSettings)) throw error;
    for (const [name, words] of error.problems.map((problem) => placed(problem, texts)))
      problems[name] = name in problems ? `${problems[name]} ${words}` : words;
  }
  return { texts, changes, problems };
}
