// npm run bench -- holdout [FOLDER...] [--without FAMILY]...
// The colony's own holdout within the earliest 80% of each data set, which leaves the rest unseen by any choice of design.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { holds } from '../analyzer/core/forecast/ranges.js';
import { forecastViews, viewsBetween } from '../analyzer/core/forecast/views.js';
import { isCovered } from '../analyzer/core/traffic/coverage.js';
import { analyze } from '../analyzer/index.js';
import { DAY } from '../support/time.js';
import { contextOf } from '../test/helpers/context.js';
import { geometricMean, rounded } from './measure.js';
import { type DataSet, readDataSet, simulatedDataSet } from './traffic.js';

const FORECASTS_CHECKED = 60;

/** The share of the ranges for page views that held, over forecasts made on many days. */
function viewRangesHeld({ sessions }: DataSet, span: 'day' | 'week'): number {
  const context = contextOf(sessions);
  const { traffic, coverage } = context;
  const length = span === 'day' ? DAY : 7 * DAY;
  const stride = Math.ceil((traffic.end - traffic.start[0]) / DAY / FORECASTS_CHECKED) * DAY;
  const held: boolean[] = [];
  for (let from = traffic.end - length; from > traffic.start[0]; from -= stride) {
    if (!isCovered(coverage, from, from + length)) continue;
    const actual = viewsBetween(traffic, from, from + length);
    for (const page of forecastViews(context, from)?.pages ?? [])
      held.push(holds(page[span], actual[traffic.pages.find(page.page)!]));
  }
  return rounded(held.filter(Boolean).length / held.length);
}

export async function run(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { without: { type: 'string', multiple: true } },
  });
  const sets = [];
  for (const folder of positionals.length > 0 ? positionals : [undefined]) {
    const data = folder ? await readDataSet(folder) : simulatedDataSet(20_000);
    const sessions = data.sessions.slice(0, Math.floor(0.8 * data.sessions.length));
    const { report } = await analyze({ ...data, sessions }, { without: values.without });
    const { nextPage, journeys, calibrationError, ranges } = report.accuracy.scoreboard!;
    sets.push({
      name: folder ? basename(folder) : 'simulated',
      mrr: nextPage[0].mrr.value / nextPage[1].mrr.value,
      hit1: rounded(nextPage[0].hit1.value / nextPage[1].hit1.value),
      journeys: rounded(journeys[0].explained.value / journeys[1].explained.value),
      calibrationError: rounded(calibrationError),
      rangesHeld: {
        journeys: ranges.journeys.held / ranges.journeys.checked,
        day: viewRangesHeld(data, 'day'),
        week: viewRangesHeld(data, 'week'),
      },
    });
  }
  return { sets, mrr: geometricMean(sets.map(({ mrr }) => mrr)) };
}
