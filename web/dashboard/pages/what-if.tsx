import { Router } from 'express';
import { searchable } from '../../../analyzer/core/query/table.js';
import type { ExploreQuery } from '../../../contract/explore.js';
import type { Report, WhatIf } from '../../../contract/report/index.js';
import { signedEstimate } from '../../../report/format.js';
import { pageNamer } from '../../../report/names.js';
import { latestRun, readReport } from '../../../store/runs/index.js';
import { UserError } from '../../../support/errors.js';
import { spelled } from '../../../support/spelling.js';
import type { Analyst } from '../../analyst/questions.js';
import { kept, siteNamed, trusted } from '../../api/context.js';
import { field } from '../../http.js';
import { linkChange } from '../../parameters.js';
import type { Context } from '../context.js';
import { Input, Problem, problemOf, Select } from '../forms.js';
import { sendPage } from '../layout.js';
import { Heading, NoReportYet, Stats } from '../parts.js';

const PAGES_OFFERED = 500;

function signed(before: number, after: number): string {
  const change = Math.round(after) - Math.round(before);
  return change === 0 ? '0' : `${change > 0 ? '+' : '−'}${spelled(Math.abs(change))}`;
}

function Answer({ answer, titleOf }: { answer: WhatIf; titleOf: (page: string) => string | undefined }) {
  const { change, from, to, effect, goal } = answer;
  const pages = answer.pages.filter(({ before, after }) => Math.abs(after - before) >= 1);
  const conversions: [string, string, string][] =
    goal === undefined
      ? []
      : [[`Conversions of “${goal}”`, signedEstimate(effect.conversions ?? 0), 'a week']];
  const shift = (before: number, after: number): [string, string] => [
    signed(before, after),
    `from ${spelled(before)} to ${spelled(after)}`,
  ];
  return (
    <>
      <section class="card" id="answer">
        <h2>
          {change === 'add' ? 'With a link' : 'Without the link'} from “<bdi>{titleOf(from) ?? from}</bdi>” to
          “<bdi>{titleOf(to) ?? to}</bdi>”
        </h2>
        <Stats
          items={[
            ...conversions,
            ['Visits that see the first page', spelled(effect.visits), 'a week'],
            ['That go straight to the second', ...shift(effect.clicksBefore, effect.clicksAfter)],
            ['That get there by any route', ...shift(effect.reachedBefore, effect.reachedAfter)],
          ]}
        />
        <p class="muted small">
          These are estimates for a week, from simulating your visitors on the changed site. Where a link sits
          on its page and how it is worded matter too.
          {goal !== undefined &&
            ' Conversions count only those who were looking for the page, as if they would do what others do there.'}
        </p>
      </section>
      {pages.length > 0 && (
        <section class="card">
          <h2>Pages whose weekly views would change most</h2>
          <table>
            <thead>
              <tr>
                <th>Page</th>
                <th class="number">Now</th>
                <th class="number">Then</th>
                <th class="number">Change</th>
              </tr>
            </thead>
            <tbody>
              {pages.map(({ page, before, after }) => (
                <tr>
                  <th scope="row">
                    <bdi>{titleOf(page) ?? page}</bdi>
                    {titleOf(page) && <span class="tc-under">{page}</span>}
                  </th>
                  <td class="number">{spelled(before)}</td>
                  <td class="number">{spelled(after)}</td>
                  <td class="number">
                    <b>{signed(before, after)}</b>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </>
  );
}

function Ideas({ report: { suggestions, titles } }: { report: Report }) {
  return suggestions.links.length === 0 ? null : (
    <p class="tc-row muted small">
      Suggested:
      {suggestions.links.slice(0, 3).map(({ from, to }) => (
        <a class="tc-chip" href={`?${new URLSearchParams({ from, to })}#answer`}>
          {titles[from] ?? from} → {titles[to] ?? to}
        </a>
      ))}
    </p>
  );
}

const firstColumn = (rows: number, search?: string): ExploreQuery => ({
  filter: {},
  chosen: [],
  direction: 'forward',
  sections: [],
  rows: [rows],
  search,
});

/** The page of this title or this name in the report, or the only one whose title holds it. Paths and addresses stay. */
async function pageTitled(
  analyst: Analyst,
  runId: string,
  { titles }: Report,
  text: string,
): Promise<string> {
  if (!text.trim() || /^\s*(\/|https?:)/.test(text)) return text;
  const nameOf = pageNamer(titles);
  const inReport = ['/', ...Object.keys(titles)].find((page) => nameOf(page) === text.trim());
  if (inReport) return inReport;
  const [{ rows }] = kept(await analyst.explore(runId, firstColumn(PAGES_OFFERED, text.trim()))).columns;
  const exact = rows.filter(({ title = '' }) => searchable(title) === searchable(text.trim()));
  const pages = (exact.length > 0 ? exact : rows).map(({ page }) => page);
  if (pages.length === 1) return pages[0];
  throw new UserError(
    pages.length === 0
      ? `No page is called "${text}"; give its title, or a path such as /pricing.`
      : `Several pages are called "${text}"; give the path of one, such as ${pages.slice(0, 3).join(' or ')}.`,
  );
}

export function whatIfRoutes({ database, analyst }: Context): Router {
  return Router().get('/sites/:site/what-if', async ({ params, query }, response) => {
    const site = await siteNamed(database, params.site);
    const place = { title: 'What if', site, tab: '/what-if' } as const;
    const run = await latestRun(database, site.name);
    if (!run) return sendPage(response, place, <NoReportYet site={site} />);
    const [report, busiest] = await Promise.all([
      readReport(database, run.id).then(kept),
      analyst.explore(run.id, firstColumn(PAGES_OFFERED)).then(kept),
    ]);
    const [{ rows }] = busiest.columns;
    let answer: WhatIf | undefined;
    let problem: string | undefined;
    try {
      if (field(query, 'from') || field(query, 'to')) {
        const { id } = trusted(run);
        const [from, to] = await Promise.all(
          ['from', 'to'].map((end) => pageTitled(analyst, id, report, field(query, end))),
        );
        answer = kept(await analyst.whatIf(id, linkChange(site, { ...query, from, to })));
      }
    } catch (error) {
      problem = problemOf(error);
      response.status(400);
    }
    const titleOf = (page: string) => report.titles[page] ?? rows.find((row) => row.page === page)?.title;
    sendPage(
      response,
      place,
      <>
        <Heading
          title="What if"
          lead="See what adding or removing a link would do, before you edit the site."
        />
        <form class="card" action="#answer" autocomplete="off">
          <Problem>{problem}</Problem>
          <div class="tc-filters tc-link">
            <Select
              name="change"
              label="Change"
              value={field(query, 'change')}
              choices={[
                ['add', 'Add a link'],
                ['remove', 'Remove the link'],
              ]}
            />
            <Input
              name="from"
              label="From page"
              list="pages"
              placeholder={rows.at(0)?.page}
              value={field(query, 'from')}
              required
            />
            <Input
              name="to"
              label="To page"
              list="pages"
              placeholder={rows.at(-1)?.page}
              value={field(query, 'to')}
              required
            />
            <button class="tc-button">Estimate</button>
          </div>
          <datalist id="pages">
            {rows.map(({ page, title }) => (
              <option value={page}>{title}</option>
            ))}
          </datalist>
          <Ideas report={report} />
        </form>
        {answer && <Answer answer={answer} titleOf={titleOf} />}
      </>,
    );
  });
}
