import type { z as Zod } from 'zod';
import type { Method } from '../method.js';
import { splitPatterns } from '../page/patterns.js';

/** One of a site's settings: its check, its flag, its field in the dashboard and its row in the docs. */
export interface Setting {
  /** It is handed the library, so that `--help` need not load it. */
  schema(z: typeof Zod): Zod.ZodType;
  /** How it is typed in. A `list` is split at spaces and commas too, and `lines` only at the ends of lines. */
  input: 'text' | 'url' | 'time' | 'zone' | 'number' | 'choice' | 'list' | 'lines' | 'parameters';
  flag: string;
  help: string;
  /** The value of a new site, in words. */
  atFirst?: string;
  range?: { min: number; max: number };
  /** Labels by value. */
  choices?: Record<string, string>;
  /** Fields of one card and row stand side by side. */
  field: {
    card: 'goals' | 'sections' | 'pages' | 'run' | 'delivery';
    row: number;
    label: string;
    hint?: string;
    placeholder?: string;
  };
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

function days(usual: number, max: number) {
  return {
    input: 'number',
    atFirst: `${usual}`,
    range: { min: 1, max },
    schema: (z: typeof Zod) => z.int().min(1).max(max).default(usual),
  } as const;
}

/** The first choice is the default. */
function choice<const Value extends string>(choices: Record<Value, string>) {
  const values = Object.keys(choices) as [Value, ...Value[]];
  return {
    input: 'choice',
    atFirst: values[0],
    choices,
    schema: (z: typeof Zod) => z.enum(values).default(values[0] as never),
  } as const;
}

export const GENERAL_SETTINGS = {
  origins: {
    input: 'list',
    schema: (z) =>
      z
        .array(
          z
            .url({ protocol: /^https?$/, error: 'Give an address such as https://example.com.' })
            .transform((url) => new URL(url).origin),
        )
        .min(1, 'Give at least one address.')
        .max(50),
    flag: '--origin <url>',
    help: 'an address of the site, such as https://example.com',
    field: {
      card: 'pages',
      row: 1,
      label: 'Addresses',
      hint: 'One on each line. Views from any other address are refused.',
    },
  },
  excludePaths: {
    input: 'lines',
    schema: (z) =>
      z
        .array(z.string().startsWith('/', 'Start the pattern with a slash, as in /admin/*.').max(500))
        .max(100)
        .transform((lines) => lines.flatMap(splitPatterns))
        .default([]),
    flag: '--exclude-path <pattern>',
    help: 'pages to leave out, such as "/admin/*"',
    field: {
      card: 'pages',
      row: 2,
      label: 'Pages to leave out',
      hint: 'One pattern on each line. A * stands for anything.',
      placeholder: '/admin/*',
    },
  },
  keepParameters: {
    input: 'list',
    schema: (z) => z.array(z.string().min(1).max(100)).max(100).default([]),
    flag: '--keep-parameter <name>',
    help: 'a query parameter that tells pages apart',
    field: {
      card: 'pages',
      row: 2,
      label: 'Parameters that tell pages apart',
      hint: 'Common ones, such as id, are kept already.',
      placeholder: 'sku',
    },
  },
  goals: {
    input: 'lines',
    schema: (z) => z.array(z.string()).default([]),
    flag: '--goal <name=target>',
    help: 'what the site is for, such as "signup=/thanks*" or signup=event:signup; the first is the main one',
    field: {
      card: 'goals',
      row: 1,
      label: 'Goals',
      hint: 'One on each line, the main one first: a name, =, and a page or event:NAME. To give the funnel too, write buy=/cart > /checkout > event:purchase.',
      placeholder: 'signup=/thanks',
    },
  },
  sections: {
    input: 'lines',
    schema: (z) => z.array(z.string()).default([]),
    flag: '--section <pattern>',
    help: 'a part of the site, such as "/products/*"; these replace the sections that are found',
    field: {
      card: 'sections',
      row: 1,
      label: 'Sections',
      hint: 'One pattern on each line. A page is in the first that it matches, so put /blog/tag/* above /blog/*.',
      placeholder: '/products/*',
    },
  },
  timeZone: {
    input: 'zone',
    schema: (z) => z.string().refine(isTimeZone, 'Give a time zone such as Europe/Madrid.').default('UTC'),
    flag: '--time-zone <zone>',
    help: 'the zone of the schedule and the report, such as Europe/Madrid',
    atFirst: "this machine's",
    field: { card: 'run', row: 1, label: 'Time zone' },
  },
  nightlyAt: {
    input: 'time',
    schema: (z) =>
      z
        .string()
        .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time of day such as 03:00.')
        .default('03:00'),
    flag: '--nightly-at <time>',
    help: 'when the nightly job runs, in that zone',
    atFirst: '03:00',
    field: { card: 'run', row: 1, label: 'Start' },
  },
  method: {
    ...choice<Method>({ colony: 'Colony (recommended)', paper: 'As in the papers' }),
    flag: '--method <method>',
    help: 'how to forecast',
    field: { card: 'run', row: 1, label: 'Method' },
  },
  windowDays: {
    ...days(60, 3650),
    flag: '--window-days <days>',
    help: 'days of traffic to train on, back from the latest view',
    field: { card: 'run', row: 2, label: 'Days to train on', hint: 'Fewer days follow change sooner.' },
  },
  retentionDays: {
    ...days(400, 36_500),
    flag: '--retention-days <days>',
    help: 'days to keep a session after it was stored',
    field: {
      card: 'run',
      row: 2,
      label: 'Days to keep visits',
      hint: 'Older ones are erased at the next run.',
    },
  },
  parameters: {
    input: 'parameters',
    schema: (z) => z.record(z.string(), z.number('Give a number, such as 5 or 0.5.')).default({}),
    flag: '--parameter <name=value>',
    help: "changes one of the papers' parameters and keeps the others",
    field: { card: 'run', row: 3, label: "The papers' parameters" },
  },
} satisfies Record<string, Setting>;

/** A site holds these under `delivery`. */
export const DELIVERY_SETTINGS = {
  mailTo: {
    input: 'list',
    schema: (z) => z.array(z.email('Give a mail address such as ana@example.com.')).max(50).default([]),
    flag: '--mail-to <address>',
    help: 'who gets the summary by mail',
    field: { card: 'delivery', row: 1, label: 'Mail to', placeholder: 'ana@example.com' },
  },
  webhookUrl: {
    input: 'url',
    schema: (z) =>
      z
        .url({ protocol: /^https?$/, error: 'Give an address such as https://example.com/hook.' })
        .max(2000)
        .optional(),
    flag: '--webhook-url <url>',
    help: 'where the summary is posted',
    field: { card: 'delivery', row: 2, label: 'Webhook', placeholder: 'https://example.com/hook' },
  },
  every: {
    ...choice({ day: 'Daily', week: 'Weekly, on Monday' }),
    flag: '--deliver-every <period>',
    help: 'how often the summary goes out',
    field: { card: 'delivery', row: 2, label: 'How often' },
  },
  alerts: {
    ...choice({ on: 'On', off: 'Off' }),
    flag: '--alerts <state>',
    help: 'whether traffic far outside its forecast is told at once',
    field: {
      card: 'delivery',
      row: 3,
      label: 'Traffic alerts',
      hint: 'Sent at once when visits or conversions are far outside their forecast range.',
    },
  },
} satisfies Record<string, Setting>;

export type NamedSetting = Setting & { name: string; isDelivery: boolean };

export const SETTINGS: readonly NamedSetting[] = Object.entries<Setting>({
  ...GENERAL_SETTINGS,
  ...DELIVERY_SETTINGS,
}).map(([name, setting]) => ({ ...setting, name, isDelivery: name in DELIVERY_SETTINGS }));

export const isRepeatable = ({ input }: Setting): boolean => ['list', 'lines', 'parameters'].includes(input);

export function settingValue({ name, isDelivery }: NamedSetting, site: { delivery: object }): unknown {
  return ((isDelivery ? site.delivery : site) as Record<string, unknown>)[name];
}

/** Puts values where a site holds them. Undefined clears a delivery setting, and the others come from `site`. */
export function settingsFrom(
  values: [NamedSetting, unknown][],
  site?: { delivery: object },
): Record<string, unknown> {
  const among = (isDelivery: boolean) =>
    Object.fromEntries(
      values
        .filter(([setting]) => setting.isDelivery === isDelivery)
        .map(([{ name }, value]) => [name, value]),
    );
  const delivery = among(true);
  return {
    ...among(false),
    ...(Object.keys(delivery).length > 0 && { delivery: { ...site?.delivery, ...delivery } }),
  };
}
