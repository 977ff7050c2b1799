import { Router } from 'express';
import type { Site } from '../../../../contract/site/index.js';
import { LONGEST_SERIES } from '../../../../contract/traffic.js';
import { date } from '../../../../report/format.js';
import { newestImportedStart } from '../../../../store/imports/index.js';
import { startOfNewest } from '../../../../store/sessions/window.js';
import { DAY, HOUR } from '../../../../support/time.js';
import { dayAt, isoDay } from '../../../../support/zones.js';
import { siteNamed } from '../../../api/context.js';
import { readOutlook } from '../../../outlook.js';
import type { Context } from '../../context.js';
import { calendarOf } from '../../dates.js';
import { narrows } from '../../filters.js';
import { Problem, problemOf } from '../../forms.js';
import { OwnerOnly, sendPage, sitePath } from '../../layout.js';
import { EmptyPage, when } from '../../parts.js';
import { type Calendar, daysIn, isDormant } from '../../periods.js';
import { CARD_ROWS, Cards, openTabs } from './cards.js';
import { readComparison } from './comparison.js';
import { Controls } from './controls.js';
import { FunnelCard, type FunnelOutcome } from './funnel.js';
import { CountryCredit } from './rows.js';
import type { Shown } from './shown.js';
import { Trend } from './trend.js';
import { datedFilter, readView, type TableView, unitOf } from './view.js';
import { WholeTable, wholeTableQuery } from './whole-table.js';

/** A card's row gets its change if it was among this many in the compared period. */
const COMPARED_ROWS = 1000;
/** Following more visits than this through a funnel would slow every click, so it waits to be asked for. */
const MOST_VISITS_FOLLOWED = 100_000;

type Asked = Pick<Shown, 'site' | 'calendar' | 'view'>;

async function readFunnel(
  { database, analyst }: Context,
  { site, view, answer }: Shown,
): Promise<FunnelOutcome> {
  const range = { from: Date.parse(answer.from), to: Date.parse(answer.to) + DAY };
  if (!view.wantsFunnel && (await startOfNewest(database, site.name, range, MOST_VISITS_FOLLOWED)))
    return undefined;
  const funnel = view.filter.did ? view.filter.funnel : answer.goal;
  return analyst.funnel(site, { ...datedFilter(view), funnel }).catch(problemOf);
}

async function overview(context: Context, asked: Asked) {
  const { analyst } = context;
  const { site, calendar, view } = asked;
  const { from, to } = view.period;
  const series = daysIn(view.period) <= LONGEST_SERIES.day ? unitOf(view) : undefined;
  const tables = (limit: number) => openTabs(view).map((by) => ({ by, limit }));
  const [answer, comparison, outlook] = await Promise.all([
    analyst.traffic(site, { filter: datedFilter(view), series, tables: tables(CARD_ROWS) }),
    readComparison(analyst, site, calendar, view, { series, tables: tables(COMPARED_ROWS) }),
    series && !narrows(view.filter)
      ? readOutlook(context, site, { from, to, series }, calendar.now)
      : undefined,
  ]);
  const shown = { ...asked, answer, comparison };
  if (answer.visits === 0) return <Trend shown={shown} outlook={outlook} />;
  return (
    <>
      <Trend shown={shown} outlook={outlook} />
      <Cards shown={shown} />
      {answer.goal !== undefined && <FunnelCard shown={shown} funnel={await readFunnel(context, shown)} />}
      {view.filter.country && !view.tabs.includes('country') && (
        <p class="tc-foot">
          <CountryCredit />
        </p>
      )}
    </>
  );
}

async function wholeTable({ analyst }: Context, asked: Asked, table: TableView) {
  const { site, calendar, view } = asked;
  const query = wholeTableQuery(table);
  const [answer, comparison] = await Promise.all([
    analyst.traffic(site, { filter: datedFilter(view), tables: [query] }),
    readComparison(analyst, site, calendar, view, { tables: [{ ...query, limit: undefined }] }),
  ]);
  return <WholeTable shown={{ ...asked, answer, comparison }} asked={table} />;
}

function NoVisitsYet({ site }: { site: Site }) {
  return (
    <EmptyPage title="No visits yet">
      <p>Traffic shows here from the first visit on. It needs no nightly run.</p>
      <OwnerOnly>
        <a href={sitePath(site)}>Finish setting up</a>
      </OwnerOnly>
    </EmptyPage>
  );
}

function Dormancy({ calendar }: { calendar: Calendar }) {
  if (!isDormant(calendar)) return null;
  return (
    <p class="notice">
      The latest visit came on {date(calendar.recorded!.to, 'medium')}, so these are the last days on record.
      The last may be incomplete.
    </p>
  );
}

/** Else the hours since then would pass for a fall in traffic. */
async function simulationNotice({ database }: Context, { site, calendar, view }: Asked) {
  const end = site.simulated && (await newestImportedStart(database, site.name, calendar.now));
  if (!end || calendar.now - end < HOUR || view.period.to < isoDay(dayAt(end, site.timeZone))) return null;
  return <p class="notice">The simulated visits end on {when(end, site)}. Any later ones are your own.</p>;
}

export function trafficPageRoutes(context: Context): Router {
  return Router().get('/sites/:site/traffic', async (request, response) => {
    const site = await siteNamed(context.database, request.params.site);
    const place = { title: 'Traffic', site, tab: '/traffic' } as const;
    const calendar = await calendarOf(context.database, site);
    if (!calendar.recorded)
      return sendPage(response, { ...place, state: 'no visits' }, <NoVisitsYet site={site} />);
    const { view, problems } = readView(site, request.query, calendar);
    const asked = { site, calendar, view };
    const messages = problems.map((problem) => `${problem} That part of the address is left out.`);
    const content = await (
      view.table ? wholeTable(context, asked, view.table) : overview(context, asked)
    ).catch((error: unknown) => void messages.push(problemOf(error)));
    sendPage(
      response.status(messages.length > 0 ? 400 : 200),
      place,
      <div class="stack tc-traffic">
        <Controls {...asked} />
        {messages.map((message) => (
          <Problem>{message}</Problem>
        ))}
        {!content && <a href="?">Start again</a>}
        {Object.keys(request.query).length === 0 && <Dormancy calendar={calendar} />}
        {await simulationNotice(context, asked)}
        {content}
      </div>,
    );
  });
}
