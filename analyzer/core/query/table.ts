import type { VisitFilter } from '../../../contract/filter.js';
import type { Dimension, TableQuery, TrafficTable } from '../../../contract/traffic.js';
import { largest } from '../../../support/arrays.js';
import { measure, type Measures, RowSums } from './figures.js';
import { OUTSIDE_SECTIONS, pagesCounted, sectionOfPages } from './places.js';
import { type Catalog, reaching } from './select.js';

export type TitleFinder = (page: string) => string | undefined;

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const countryName = (code: string) => (/^[A-Z]{2}$/.test(code) ? COUNTRIES.of(code) : undefined);

/** Without letter case and accents, so that `uber` finds "Über uns". */
export const searchable = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** What a search looks through. The dashboard calls `/` the home page. */
export const searchableRow = (name: string, title = ''): string =>
  searchable(`${name}\n${title}${name === '/' ? '\nHome page' : ''}`);

function namesOfRows(catalog: Catalog, by: Dimension): readonly string[] {
  if (by === 'page' || by === 'entry' || by === 'exit') return catalog.pages.names;
  if (by === 'section') return [OUTSIDE_SECTIONS, ...catalog.sections.names];
  if (by === 'goal') return catalog.goals.map(({ name }) => name);
  return by === 'event' ? catalog.events.names.names : catalog.labels.names;
}

/** Counts one table, a day at a time. */
export class TableCount {
  private readonly sums = new RowSums();
  /** By row: what the visit in hand adds to it. All zero between visits. */
  private views = new Int32Array(0);
  private engagedMs = new Float64Array(0);

  constructor(
    private readonly catalog: Catalog,
    private readonly filter: VisitFilter,
    private readonly query: TableQuery,
  ) {}

  add(measures: Measures): void {
    const { by } = this.query;
    const rows = namesOfRows(this.catalog, by).length;
    this.sums.makeRoom(rows);
    if (by === 'page' || by === 'section') this.addViews(measures, rows);
    else if (by === 'entry' || by === 'exit') this.addEnds(measures, Number(by === 'exit'));
    else if (by === 'event') this.addEvents(measures, rows);
    else if (by === 'goal') this.addGoals(measures);
    else this.addLabels(measures, measures.day[by]);
  }

  private addLabels(measures: Measures, column: Int32Array): void {
    const { visits } = measures;
    for (let index = 0; index < visits.length; index++) this.sums.add(column[visits[index]], measures, index);
  }

  private addEnds(measures: Measures, shift: number): void {
    const { visits } = measures;
    const { offsets, items } = measures.day.views;
    for (let index = 0; index < visits.length; index++)
      this.sums.add(items[offsets[visits[index] + shift] - shift], measures, index);
  }

  private addViews(measures: Measures, rows: number): void {
    if (this.views.length < rows)
      [this.views, this.engagedMs] = [new Int32Array(2 * rows), new Float64Array(2 * rows)];
    const { sums, views, engagedMs } = this;
    const { visits, day } = measures;
    const { offsets, items, engagedMs: engagedInView } = day.views;
    const isCounted = pagesCounted(this.catalog, this.filter);
    const sectionOf = this.query.by === 'section' ? sectionOfPages(this.catalog) : undefined;
    const met: number[] = [];
    for (let index = 0; index < visits.length; index++) {
      const visit = visits[index];
      let count = 0;
      for (let view = offsets[visit] + day.implied[visit]; view < offsets[visit + 1]; view++) {
        const page = items[view];
        if (isCounted && isCounted[page] === 0) continue;
        const row = sectionOf ? sectionOf[page] + 1 : page;
        if (views[row]++ === 0) met[count++] = row;
        engagedMs[row] += engagedInView[view];
      }
      while (count > 0) {
        const row = met[--count];
        sums.add(row, measures, index, views[row], engagedMs[row]);
        views[row] = 0;
        engagedMs[row] = 0;
      }
    }
  }

  private addEvents(measures: Measures, rows: number): void {
    const { visits } = measures;
    const { offsets, name } = measures.day.events;
    const lastVisit = new Int32Array(rows).fill(-1);
    for (let index = 0; index < visits.length; index++) {
      const visit = visits[index];
      for (let event = offsets[visit]; event < offsets[visit + 1]; event++) {
        if (lastVisit[name[event]] !== visit) this.sums.add(name[event], measures, index);
        lastVisit[name[event]] = visit;
      }
    }
  }

  /** A goal's row has its own conversions and value, as the totals have under its filter. */
  private addGoals({ day, visits }: Measures): void {
    const { catalog } = this;
    const isCounted = pagesCounted(catalog, this.filter);
    for (const [row, goal] of catalog.goals.entries())
      this.sums.addAll(
        row,
        measure(day, reaching(visits.slice(), day, catalog, goal), catalog, goal, isCounted),
      );
  }

  finish(titleOfPage: TitleFinder): TrafficTable {
    const { sums, catalog, filter } = this;
    const { by, search, limit = Infinity } = this.query;
    const names = namesOfRows(catalog, by);
    const titleOf = by === 'country' ? countryName : names === catalog.pages.names ? titleOfPage : undefined;
    let rows = sums.filled();
    // A click on another row would replace the filter, and so give other figures than the row has.
    if ((by === 'event' || by === 'goal') && filter[by])
      rows = rows.filter((row) => names[row] === filter[by]);
    if (search) {
      const text = searchable(search);
      rows = rows.filter((row) => searchableRow(names[row], titleOf?.(names[row])).includes(text));
    }
    const rowCount = rows.length;
    if (rowCount > limit) {
      const last = largest(rows, limit, (row) => sums.visitsOf(row)).at(-1);
      rows = last === undefined ? [] : rows.filter((row) => sums.visitsOf(row) >= sums.visitsOf(last));
    }
    rows.sort(
      (a, b) =>
        sums.visitsOf(b) - sums.visitsOf(a) ||
        sums.viewsOf(b) - sums.viewsOf(a) ||
        (names[a] < names[b] ? -1 : 1),
    );
    return {
      by,
      rowCount,
      rows: rows.slice(0, limit).map((row) => {
        const title = titleOf?.(names[row]);
        return { name: names[row], ...(title && { title }), ...sums.figuresOf(row) };
      }),
    };
  }
}
