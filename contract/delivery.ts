import type { Alert } from './outlook.js';
import type { Site } from './site/index.js';

/** What the owner is told. It is also the body of a webhook. */
export interface Notice {
  type: 'report' | 'run-failed' | 'site-silent' | 'traffic-alert' | 'test';
  site: string;
  subject: string;
  sections: { heading: string; sentences: string[] }[];
  runId?: string;
  /** The figures of a `traffic-alert`. */
  alert?: Alert;
  /** Where to read more. Absent unless the server knows its public address. */
  url?: string;
}

export interface Recipient {
  channel: 'mail' | 'webhook';
  to: string;
}

/**
 * How one try ended. `unconfirmed` means that the message left and no answer came:
 * it may have arrived, so it is never sent again.
 */
export interface Attempt {
  outcome: 'sent' | 'retry' | 'failed' | 'unconfirmed';
  error?: string;
}

/** One notice on its way to one recipient. */
export interface Delivery extends Recipient {
  id: string;
  notice: Notice;
  state: 'waiting' | 'sending' | 'sent' | 'failed' | 'unconfirmed';
  attempts: number;
  createdAt: Date;
  error?: string;
}

export function recipientsOf({ mailTo, webhookUrl }: Site['delivery']): Recipient[] {
  const mail = mailTo.map((to): Recipient => ({ channel: 'mail', to }));
  return webhookUrl ? [...mail, { channel: 'webhook', to: webhookUrl }] : mail;
}
