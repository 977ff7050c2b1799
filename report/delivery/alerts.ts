import type { Notice } from '../../contract/delivery.js';
import type { Alert, Told } from '../../contract/outlook.js';
import type { Site } from '../../contract/site/index.js';
import type { Database } from '../../store/database.js';
import { listNotices } from '../../store/deliveries/index.js';
import { latestViewTime } from '../../store/sessions/index.js';
import { counted, spelled } from '../../support/spelling.js';
import { HOUR } from '../../support/time.js';
import { dayAt, isoDay } from '../../support/zones.js';
import { type News, SHORTEST_SILENCE, spell } from './notices.js';

/** For so long an alert is offered again, since the process that raised it may not reach every recipient. */
const OFFERED_FOR = HOUR;

/** Gives the alert that is due for a site, if any. */
export type AlertReader = (site: Site, told: readonly Told[], now: number) => Promise<Alert | undefined>;

const ADVICE = {
  visits: {
    below:
      'Check that the site is up, that its pages still carry the script tag, and that its usual sources still send visitors.',
    above: 'The Traffic page shows where they come from, and on which pages they land.',
  },
  conversions: {
    below: 'Go through the steps to the goal yourself, and check that it is still recorded.',
    above:
      'The Traffic page shows where these visits come from. Check too that the goal is recorded only when it is reached.',
  },
};

function wordingOf(site: Site, alert: Alert): Pick<Notice, 'subject' | 'sections'> {
  const { measure, goal, side, count, expected, low, high } = alert;
  const visits = count === 0 ? 'no visits' : counted(count, 'visit');
  const [what, happened] =
    measure === 'visits'
      ? ['visits', `${visits} came`]
      : [`conversions of "${goal}"`, `${visits} reached "${goal}"`];
  const [from, to] = [alert.from, alert.to].map((time) => Date.parse(time));
  const isToday = dayAt(from, site.timeZone) === dayAt(to, site.timeZone);
  const since = new Date(from).toLocaleString('en-GB', {
    timeZone: site.timeZone,
    timeStyle: 'short',
    dateStyle: isToday ? undefined : 'long',
  });
  const sentences = [
    `Since ${since}, ${happened}. About ${spelled(expected)} were expected, most likely ${spelled(low)} to ${spelled(high)}.`,
    `This was counted on ${spell(to, site)}. No further alert follows while it stays this way.`,
  ];
  return {
    subject: `${site.name}: ${what} ${count === 0 ? 'have stopped' : `are far ${side} the forecast`}`,
    sections: [
      { heading: 'What happened', sentences },
      { heading: 'What to check', sentences: [ADVICE[measure][side]] },
    ],
  };
}

function alertNews(site: Site, occasion: string, alert: Alert): News {
  const [from, to] = [alert.from, alert.to].map((time) => isoDay(dayAt(Date.parse(time), site.timeZone)));
  return {
    occasion,
    path: `/traffic?from=${from}&to=${to}`,
    write: async () => ({ type: 'traffic-alert', ...wordingOf(site, alert), alert }),
  };
}

/** The outbox is the memory of incidents, so that it outlasts a restart and is the same for every process. */
export async function findAlertNews(
  database: Database,
  site: Site,
  readAlert: AlertReader,
  date: Date,
): Promise<News[]> {
  const now = date.getTime();
  if (site.simulated || site.delivery.alerts === 'off') return [];
  const lastView = await latestViewTime(database, site.name, now);
  if (lastView === undefined || now - lastView >= SHORTEST_SILENCE) return [];
  const notices = await listNotices(database, site.name, ['traffic-alert', 'site-silent']);
  const told = notices.map(
    ({ notice, createdAt }): Told =>
      notice.alert ?? { measure: 'visits', side: 'below', to: createdAt.toISOString() },
  );
  const latest = notices
    .flatMap(({ occasion, notice: { alert } }) => (alert ? { occasion, alert } : []))
    .sort((a, b) => a.alert.to.localeCompare(b.alert.to))
    .at(-1);
  const news =
    latest && now - Date.parse(latest.alert.to) < OFFERED_FOR
      ? [alertNews(site, latest.occasion, latest.alert)]
      : [];
  const alert = await readAlert(site, told, now);
  // Named after the one before it, so that processes which find it at different moments agree.
  if (alert) news.push(alertNews(site, `alert/after ${latest?.alert.to ?? 'none'}`, alert));
  return news;
}
