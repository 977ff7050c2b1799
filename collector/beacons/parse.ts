import { z } from 'zod';
import type { Beacon } from '../../contract/beacon.js';
import { LIMITS } from '../../contract/limits.js';
import { messageOf } from '../../support/errors.js';

// Ids become keys in MongoDB and in objects, so they hold no `$` or `.` and cannot be `__proto__`.
const id = z
  .string()
  .regex(/^[a-z\d][\w-]{0,63}$/i, 'must be 1 to 64 letters, digits, dashes or underscores');
const clock = z.number().min(0).max(8.64e15);

const beaconSchema: z.ZodType<Beacon> = z.object({
  site: z.string().regex(/^[a-z\d][\w.-]{0,62}$/i, "must be a site's name"),
  sentAt: clock,
  events: z
    .array(
      z.object({
        session: id.optional(),
        view: id,
        time: clock,
        url: z.string().min(1),
        referrer: z.string().optional(),
        title: z.string().optional(),
        engagedMs: z.number().min(0).optional(),
        notFound: z.boolean().optional(),
        prefetched: z.boolean().optional(),
        prefetches: z.int().min(0).max(1000).optional(),
      }),
    )
    .min(1)
    .max(LIMITS.eventsPerBeacon),
});

/** Gives the beacon, or a sentence on what is wrong with it. */
export function parseBeacon(body: string): Beacon | string {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch (error) {
    return `The body is not JSON: ${messageOf(error)}.`;
  }
  // Checked first, because the schema would describe the faults of every one of them.
  const events = (json as Partial<Beacon> | null)?.events;
  if (Array.isArray(events) && events.length > LIMITS.eventsPerBeacon) {
    return `A beacon holds at most ${LIMITS.eventsPerBeacon} events.`;
  }
  const { data, error } = beaconSchema.safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues;
  return `The beacon's ${path.join('.') || 'body'} is not valid: ${message}.`;
}
