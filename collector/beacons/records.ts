import type { BeaconEvent, BeaconRecord, BeaconView } from '../../contract/beacon.js';
import { FORM_SUBMIT } from '../../contract/event.js';
import { LIMITS } from '../../contract/limits.js';
import { isOwnOrigin } from '../../contract/page/index.js';
import { type Attribution, SESSION_IDLE, type SessionEvent, type View } from '../../contract/session.js';
import type { StoredVisitor } from '../../store/sessions/document.js';
import { addEvent, addView, type SessionPart } from '../../store/sessions/write.js';
import type { Sender } from '../address.js';
import { admit } from '../admit.js';
import { readAmount } from '../amounts.js';
import { readTags } from '../campaigns.js';
import { admitDestination, admitEvent, cleanDetail, nameOfLink } from '../events.js';
import { type Agent, readUserAgent } from '../user-agent.js';
import type { BeaconIntake } from './intake.js';
import type { SenderLimits } from './rate.js';
import type { TrackedSite } from './sites.js';

/** What the records of one request have in common. */
export interface Arrival {
  site: TrackedSite;
  sender: Sender;
  userAgent: string;
  /** Browsers send an `Origin` header with every POST, and servers do not. */
  isFromBrowser: boolean;
  sentAt: number;
  now: number;
}

/** Stands for the session of records that name none, until it has been looked up. */
export const UNNAMED = '';

/** A form's action, as opposed to its name. */
const ADDRESS = /[/?#]|^[a-z]+:/i;

const visitorOf = (agent: Agent | undefined, { network }: Sender): StoredVisitor => [
  agent?.device,
  agent?.browser,
  agent?.system,
  network,
];

/** Admits one beacon's records, and groups them by session. Its methods give a reason where they drop one. */
class PartMaker {
  readonly parts: SessionPart[] = [];

  constructor(
    private readonly arrival: Arrival,
    private readonly intake: BeaconIntake,
    private readonly limits: SenderLimits,
  ) {}

  add(record: BeaconRecord): string | undefined {
    const { sentAt, now } = this.arrival;
    const { session = UNNAMED } = record;
    const age = Math.max(0, Math.round(sentAt - record.time));
    // Without an id, the session of an older record can no longer be told.
    if (age > (session === UNNAMED ? SESSION_IDLE : LIMITS.viewAgeMs)) return 'too-late';
    return 'view' in record
      ? this.addView(record, session, now - age)
      : this.addEvent(record, session, now - age);
  }

  private addView(record: BeaconView, session: string, seenAt: number): string | undefined {
    const { intake } = this;
    const { site, sender, userAgent } = this.arrival;
    const { url, referrer, title, framedBy } = record;
    if (framedBy?.some((origin) => isOwnOrigin(origin, site))) return undefined;
    const tags = record.tags ? readTags(`&${record.tags.slice(0, LIMITS.urlLength)}`) : undefined;
    const admitted = admit({ url, referrer, title, tags, userAgent }, site);
    if (admitted === 'other-site') intake.strays.note(site.name, url);
    if (typeof admitted === 'string') return admitted;
    if (!this.allows(admitted.page)) return 'too-many-pages';
    if (!record.notFound)
      intake.sightingsOf(site.name).note(admitted, sender.network ?? sender.host, site.sealKey);
    // A parameter that comes with people from elsewhere is a tag, unless the site's own links have it too.
    if (record.engagedMs === undefined && admitted.source === undefined)
      intake.of(site.name).watchParameters(url, admitted.page, site);
    intake.watchAddress(site.name, sender.host, session || userAgent);
    const view: View = {
      page: admitted.page,
      time: Math.round(record.time),
      from: admitted.from,
      title: admitted.title,
      engagedMs: record.engagedMs && Math.min(Math.round(record.engagedMs), SESSION_IDLE),
      notFound: record.notFound,
      prefetched: record.prefetched,
      prefetches: record.prefetches,
    };
    const { source, medium, campaign } = admitted;
    const attribution: Attribution = this.allows(campaign) ? admitted : { source, medium };
    addView(
      this.partOf(session, false, seenAt, visitorOf(admitted.agent, sender)),
      record.view,
      view,
      attribution,
    );
    return undefined;
  }

  private addEvent(record: BeaconEvent, session: string, time: number): string | undefined {
    const { site, sender, userAgent, isFromBrowser, now } = this.arrival;
    const { url, link, form, value, id } = record;
    const name = record.event ?? (form === undefined ? link && nameOfLink(link, site) : FORM_SUBMIT);
    if (link && !name) return undefined;
    // A server that names the visit speaks for itself, so its user agent and address say nothing of the visitor.
    const agent = isFromBrowser || session === UNNAMED ? readUserAgent(userAgent) : undefined;
    if (typeof agent === 'string') return agent;
    const place = url === undefined ? undefined : admit({ url }, site);
    if (typeof place === 'string') return place;
    const amount = typeof value === 'string' ? readAmount(value.slice(0, 100)) : value;
    const facts = admitEvent({ name: name ?? '', value: amount, id: id?.toString() }, site);
    if (typeof facts === 'string') return facts;
    const destination = this.destinationOf(record);
    if (typeof destination === 'string') return destination;
    if (!this.limits.allowsEventName(sender, site.name, facts.name, now)) return 'too-many-names';
    if (!this.allows(place?.page) || !this.allows(destination.detail)) return 'too-many-pages';
    const event: SessionEvent = { ...facts, ...destination, time, page: place?.page };
    addEvent(
      this.partOf(session, true, time, agent ? visitorOf(agent, sender) : []),
      record.key ?? `${record.time} ${event.detail}`,
      event,
      isFromBrowser ? Math.round(record.time) : undefined,
    );
    return undefined;
  }

  private destinationOf({ url, link, form }: BeaconEvent): Pick<SessionEvent, 'detail'> | string {
    const { site } = this.arrival;
    if (link) return admitDestination(link, url, site);
    if (!form) return {};
    // A script may have put what was typed into the action's query.
    return ADDRESS.test(form)
      ? admitDestination(form.replace(/[?#].*/s, ''), url, site)
      : { detail: cleanDetail(form) };
  }

  /** Campaigns and details fill a report as pages do, so new ones share the allowance of new pages. */
  private allows(text: string | undefined): boolean {
    const { site, sender, now } = this.arrival;
    return text === undefined || this.limits.allowsPage(sender, site.name, text, now);
  }

  private partOf(session: string, holdsEvents: boolean, time: number, client: StoredVisitor): SessionPart {
    const { site, now } = this.arrival;
    let part = this.parts.find((other) => other.session === session && !!other.events === holdsEvents);
    if (!part) {
      const events = holdsEvents ? new Map() : undefined;
      part = { site: site.name, session, start: time, stored: now, client, views: new Map(), events };
      this.parts.push(part);
    }
    part.start = Math.min(part.start, time);
    return part;
  }
}

/** What is to be stored of a beacon's records. Those that it drops, it counts. */
export function toParts(
  records: BeaconRecord[],
  arrival: Arrival,
  intake: BeaconIntake,
  limits: SenderLimits,
): SessionPart[] {
  const maker = new PartMaker(arrival, intake, limits);
  for (const record of records) {
    const reason = maker.add(record);
    if (reason) intake.drop(arrival.site.name, reason);
  }
  return maker.parts;
}
