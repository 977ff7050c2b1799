import { z } from 'zod';
import type { Beacon, BeaconEvent, BeaconRecord, BeaconView } from '../../contract/beacon.js';
import { LIMITS } from '../../contract/limits.js';
import { messageOf } from '../../support/errors.js';

// Ids become keys in MongoDB and in objects, so they hold no `$` or `.` and cannot be `__proto__`.
const id = z
  .string()
  .regex(/^[a-z\d][\w-]{0,63}$/i, 'must be 1 to 64 letters, digits, dashes or underscores');
const clock = z.number().min(0).max(8.64e15);

const viewSchema: z.ZodType<BeaconView> = z.object({
  session: id.optional(),
  view: id,
  time: clock,
  url: z.string().min(1),
  referrer: z.string().optional(),
  tags: z.string().optional(),
  title: z.string().optional(),
  framedBy: z.array(z.string()).optional(),
  engagedMs: z.number().min(0).optional(),
  notFound: z.boolean().optional(),
  prefetched: z.boolean().optional(),
  prefetches: z.int().min(0).max(1000).optional(),
});

// A page's own code gives the name, value and id. A slip there must not cost the views in the same beacon.
const numberOrText = z.union([z.number(), z.string()]).optional().catch(undefined);

const eventSchema: z.ZodType<BeaconEvent> = z.object({
  session: id.optional(),
  key: id.optional(),
  time: clock,
  url: z.string().min(1).optional(),
  event: z.string().optional().catch(undefined),
  value: numberOrText,
  id: numberOrText,
  link: z.string().optional(),
  form: z.string().optional(),
});

const beaconSchema = z.object({
  site: z.string().regex(/^[a-z\d][\w.-]{0,62}$/i, "must be a site's name"),
  sentAt: clock,
  events: z
    .array(z.unknown())
    .min(1)
    .max(LIMITS.recordsPerBeacon, `a beacon holds at most ${LIMITS.recordsPerBeacon} events`),
});

const EVENT_FIELDS = ['event', 'key', 'link', 'form'];

const isEvent = (record: unknown): boolean =>
  typeof record === 'object' &&
  record !== null &&
  !('view' in record) &&
  EVENT_FIELDS.some((field) => field in record);

function faultOf({ issues: [{ path, message }] }: z.ZodError, ...within: (string | number)[]): string {
  return `The beacon's ${[...within, ...path].join('.') || 'body'} is not valid: ${message}.`;
}

/** Gives the beacon, or a sentence on what is wrong with it. */
export function parseBeacon(body: string): Beacon | string {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch (error) {
    return `The body is not JSON: ${messageOf(error)}.`;
  }
  const { data, error } = beaconSchema.safeParse(json);
  if (!data) return faultOf(error);
  const records: BeaconRecord[] = [];
  for (const offered of data.events) {
    const record = (isEvent(offered) ? eventSchema : viewSchema).safeParse(offered);
    if (!record.success) return faultOf(record.error, 'events', records.length);
    records.push(record.data);
  }
  return { site: data.site, sentAt: data.sentAt, events: records };
}
