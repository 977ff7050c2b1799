import type { Session, View } from '../contract/session.js';
import { seededRandom } from '../support/random.js';
import { SECOND } from '../support/time.js';
import { type SimulatedSite, withLink } from './site.js';

export interface SimulatedStep {
  url: string;
  title: string;
  text: string;
  /** The share of its visits that go no further. */
  loss(session: Session): number;
}

/** Pages that are taken one after another. Whoever gets to the last has converted, and sends `event`. */
export interface SimulatedFunnel {
  /** The site's page that links to the first step, and the share of its visits that follow the link. */
  from: string;
  share: number;
  steps: SimulatedStep[];
  event: string;
  values: number[];
  /** The share of those who give up that leave the site. The others go back to their visit. */
  leaving: number;
}

export function withFunnel(site: SimulatedSite, { from, steps, event }: SimulatedFunnel): SimulatedSite {
  const pages = steps.map(({ url, title, text }, index) => {
    const next = steps.slice(index + 1, index + 2).map((step) => step.url);
    return { url, title, text, links: [...site.menu, ...next, ...site.footer], language: 'en' };
  });
  const linked = withLink(site, { from, to: steps[0].url });
  return { ...linked, pages: [...linked.pages, ...pages], events: { [steps.at(-1)!.url]: event } };
}

/** The same visits, of which some turn into the funnel. No view is later than `end`. */
export function* throughFunnel(
  sessions: Iterable<Session>,
  funnel: SimulatedFunnel,
  { seed = 1, end = Infinity } = {},
): Generator<Session> {
  const random = seededRandom(seed, funnel.steps.length);
  for (const session of sessions) {
    const turn = session.views.findIndex(({ page }) => page === funnel.from) + 1;
    if (turn === 0 || random() >= funnel.share) {
      yield session;
      continue;
    }
    const turnedAt = session.views[turn - 1].time;
    const taken: View[] = [];
    let time = turnedAt;
    for (const step of funnel.steps) {
      time += Math.round((15 + 60 * random()) * SECOND);
      taken.push({ page: step.url, time });
      if (random() < step.loss(session)) break;
    }
    const rest =
      random() < funnel.leaving
        ? []
        : session.views.slice(turn).map((view, index) => ({
            ...view,
            time: view.time + time - turnedAt,
            ...(index === 0 && { from: view.from ?? funnel.from }),
          }));
    const views = [...session.views.slice(0, turn), ...taken, ...rest].filter((view) => view.time <= end);
    const value = funnel.values[Math.floor(random() * funnel.values.length)];
    const event = { name: funnel.event, time, page: taken.at(-1)!.page, value, id: session.id };
    yield {
      ...session,
      views,
      ...(taken.length === funnel.steps.length && time <= end && { events: [event] }),
    };
  }
}
