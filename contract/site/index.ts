import { z } from 'zod';
import { parseGoals } from '../goal.js';
import { parseParameters } from '../method.js';
import { adviceFor, InvalidSettings, lineProblems, parameterProblems, problemFrom } from './problems.js';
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
    .regex(
      /^[a-z\d][\w.-]{0,62}$/i,
      'Use up to 63 letters, digits, dots, dashes or underscores, and begin with a letter or digit.',
    ),
  ...shapeOf(GENERAL_SETTINGS),
  delivery: z.strictObject(shapeOf(DELIVERY_SETTINGS)).prefault({}),
  /** Its traffic comes from the simulator, and every report says so. */
  simulated: z.boolean().default(false),
});

export type Site = z.output<typeof siteSchema>;
export type SiteSettings = z.input<typeof siteSchema>;

/** Checks a site's settings and fills in the defaults. It names every setting that is wrong. */
export function parseSite(settings: unknown): Site {
  const { data, error } = siteSchema.safeParse(settings, { error: adviceFor, reportInput: true });
  const problems = error?.issues.map(problemFrom) ?? [];
  const given = (data ?? settings ?? {}) as Partial<Site>;
  const isSound = (name: string) => problems.every(({ setting }) => setting !== name);
  if (isSound('goals')) problems.push(...lineProblems('goals', given.goals, parseGoals));
  if (isSound('sections')) problems.push(...lineProblems('sections', given.sections, parseSections));
  if (isSound('parameters')) problems.push(...parameterProblems(given.parameters, parseParameters));
  if (!data || problems.length > 0) throw new InvalidSettings(problems);
  return { ...data, sections: parseSections(data.sections) };
}

/** It names the site twice, since tag managers strip attributes and some caches strip queries. */
export function scriptTag(collectorUrl: string, siteName: string): string {
  return `<script defer src="${collectorUrl.replace(/\/$/, '')}/tracker.js?site=${siteName}" data-site="${siteName}"></script>`;
}
