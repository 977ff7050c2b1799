import { UserError } from '../support/errors.js';
import type { Device } from './session.js';

/** A visit under way, with whatever is known of it. Where anything beyond its pages is, no source means a direct visit. */
export interface VisitSoFar {
  source?: string;
  medium?: string;
  campaign?: string;
  device?: Device;
  /** In order. `time` is milliseconds since 1970, and `events` names what has happened on that page. */
  views: readonly { page: string; time?: number; events?: readonly string[] }[];
}

/** What a forecast is asked about: pages or whole URLs alone, or a visit with its context. */
export type VisitInput = readonly string[] | VisitSoFar;

export interface Outcomes {
  /** The chance that the visit's last page ends it. */
  leave: number;
  /** By goal: the chance that the visit reaches it, which is 1 once it has. */
  goals: Record<string, number>;
}

const DEVICES: readonly unknown[] = ['desktop', 'mobile', 'tablet'] satisfies Device[];

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');
const fieldsOf = (value: unknown): Record<string, unknown> => (typeof value === 'object' ? { ...value } : {});

/** Checks a visit from outside, in which null stands for absent. `what` begins the sentence of a refusal. */
export function parseVisit(given: unknown, what = 'The input'): VisitSoFar {
  if (isTexts(given)) return { views: given.map((page) => ({ page })) };
  const refuse = (problem: string): never => {
    throw new UserError(`${what} ${problem}.`);
  };
  const visit = fieldsOf(given);
  if (!Array.isArray(visit.views))
    return refuse(
      'is not a visit; write it as a JSON array of pages, such as ["/","/pricing"], or as {"views":[{"page":"/"}]}',
    );
  const views = visit.views.map((view: unknown) => {
    const { page, time = null, events = null } = fieldsOf(view);
    if (typeof page !== 'string') return refuse('has a view with no page; write each as {"page":"/pricing"}');
    if (time !== null && !(typeof time === 'number' && Math.abs(time) < 8.64e15))
      return refuse('has a bad time; give it as a number of milliseconds since 1970');
    if (events !== null && !isTexts(events))
      return refuse('has bad events; give them as an array of names, such as ["signup"]');
    return { page, time: time ?? undefined, events: events ?? undefined };
  });
  const [source, medium, campaign, device] = ['source', 'medium', 'campaign', 'device'].map((field) => {
    const text = visit[field] ?? '';
    return typeof text === 'string'
      ? text || undefined
      : refuse(`has a bad ${field}; give it as text, or leave it out`);
  });
  if (device !== undefined && !DEVICES.includes(device))
    refuse('has an unknown device; give desktop, mobile or tablet, or leave it out');
  return { source, medium, campaign, device: device as Device | undefined, views };
}
