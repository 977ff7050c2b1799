import { eventTarget } from '../contract/goal.js';
import type { Session } from '../contract/session.js';
import { SECOND } from '../support/time.js';
import type { SimulatedFunnel } from './funnel.js';
import type { SimulatedSession } from './simulate.js';

const TICKETS = '/visit/tickets';
const FAMILIES = 0;

/** The sample site sells tickets. The planted leak is the account that it demands. */
export const BOOKING: SimulatedFunnel = {
  from: TICKETS,
  share: 0.5,
  leaving: 0.7,
  event: 'purchase',
  values: [12, 24, 24, 28, 28, 28, 29, 40, 56],
  steps: [
    {
      url: '/book',
      title: 'Book a day',
      text: 'Choose the day, and say how many are coming.',
      loss: () => 0.15,
    },
    {
      url: '/book/account',
      title: 'Create an account',
      text: 'To go on, make up a password and tell us your date of birth.',
      loss: () => 0.68,
    },
    {
      url: '/book/payment',
      title: 'Pay',
      text: 'Nothing is charged, since the garden is imaginary.',
      loss: () => 0.12,
    },
    {
      url: '/book/thanks',
      title: 'Thank you for booking',
      text: 'Show this page at the gate.',
      loss: () => 1,
    },
  ],
};

export const BOOKING_GOAL = `booking=${eventTarget(BOOKING.event)}`;

/** The garden sends two newsletters: its notes, which link anywhere, and an offer that links to the tickets. */
export function withCampaign({ audience, ...session }: SimulatedSession, index: number): Session {
  if (session.source === 'newsletter') return { ...session, medium: 'email', campaign: 'garden-notes' };
  if (audience !== FAMILIES || session.source !== undefined || index % 2 === 0) return session;
  const [first] = session.views;
  const views = first.page === TICKETS ? session.views : [{ page: TICKETS, time: first.time - 30 * SECOND }];
  return { ...session, views, source: 'newsletter', medium: 'email', campaign: 'family-offer' };
}
