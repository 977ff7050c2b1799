import { z } from 'zod';
import { UserError } from '../support/errors.js';
import { deliverySchema } from './delivery.js';
import { METHODS, parseParameters } from './method.js';

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const origin = z
  .url({ protocol: /^https?$/, error: 'must be an address such as https://example.com' })
  .transform((url) => new URL(url).origin);

const siteSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z\d][\w.-]{0,62}$/i, 'must be 1 to 63 letters, digits, dots, dashes or underscores'),
  origins: z.array(origin).min(1, 'must list at least one address').max(50),
  timeZone: z.string().refine(isTimeZone, 'must be a time zone such as Europe/Madrid').default('UTC'),
  nightlyAt: z
    .string()
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time of day such as 03:00')
    .default('03:00'),
  keepParameters: z.array(z.string().min(1).max(100)).max(100).default([]),
  /** Patterns such as `/admin/*`. */
  excludePaths: z.array(z.string().startsWith('/').max(500)).max(100).default([]),
  /** Days of traffic that training looks back over. */
  windowDays: z.int().min(1).max(3650).default(60),
  /** Days that a session is kept after it was stored. */
  retentionDays: z.int().min(1).max(36_500).default(400),
  method: z.enum(METHODS).default('colony'),
  /** Overrides of the papers' parameters, by name. */
  parameters: z.record(z.string(), z.number()).default({}),
  delivery: deliverySchema.prefault({}),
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
    return data;
  }
  const [{ path, message }] = error.issues;
  const setting = path.filter((key) => typeof key === 'string').join('.');
  throw new UserError(`The site's setting "${setting}" is not valid: ${message}.`);
}

export function scriptTag(collectorUrl: string, siteName: string): string {
  return `<script defer src="${collectorUrl.replace(/\/$/, '')}/tracker.js" data-site="${siteName}"></script>`;
}
