import { z } from 'zod';
import { UserError } from '../../support/errors.js';
import { parseGoals } from '../goal.js';
import { parseParameters } from '../method.js';
import { parseSections } from './sections.js';
import { DELIVERY_SETTINGS, GENERAL_SETTINGS, type Setting } from './settings.js';

function shapeOf<Settings extends Record<string, Setting>>(settings: Settings) {
  return Object.fromEntries(Object.entries(settings).map(([name, setting]) => [name, setting.schema(z)])) as {
    [Name in keyof Settings]: ReturnType<Settings[Name]['schema']>;
  };
}

const siteSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z\d][\w.-]{0,62}$/i, 'must be 1 to 63 letters, digits, dots, dashes or underscores'),
  ...shapeOf(GENERAL_SETTINGS),
  delivery: z.strictObject(shapeOf(DELIVERY_SETTINGS)).prefault({}),
  /** Its traffic comes from the simulator, and every report says so. */
  simulated: z.boolean().default(false),
});

export type Site = z.output<typeof siteSchema>;
export type SiteSettings = z.input<typeof siteSchema>;

/** Checks a site's settings and fills in the defaults. */
export function parseSite(settings: unknown): Site {
  const { data, error } = siteSchema.safeParse(settings);
  if (data) {
    parseParameters(data.parameters);
    parseGoals(data.goals);
    return { ...data, sections: parseSections(data.sections) };
  }
  const [{ path, message }] = error.issues;
  const setting = path.filter((key) => typeof key === 'string').join('.');
  throw new UserError(`The site's setting "${setting}" is not valid: ${message}.`);
}

export function scriptTag(collectorUrl: string, siteName: string): string {
  return `<script defer src="${collectorUrl.replace(/\/$/, '')}/tracker.js" data-site="${siteName}"></script>`;
}
