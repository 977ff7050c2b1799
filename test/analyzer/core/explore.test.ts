import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explore, packPaths, pathsOf, unpackPaths } from '../../../analyzer/core/query/index.js';
import { trafficOf } from '../../../analyzer/core/traffic/build.js';

const GROUPS = [
  { id: 'a', name: 'Readers' },
  { id: 'b', name: 'Buyers' },
];

function runOf(visits) {
  const traffic = trafficOf(
    visits.map(({ views, source, device }, index) => ({
      id: `${index}`,
      source,
      device,
      views: views.map((view, at) => ({ time: index * 1e6 + at, ...(view.page ? view : { page: view }) })),
    })),
  );
  const paths = pathsOf(traffic, {
    timeZone: 'UTC',
    titles: new Map(),
    groups: GROUPS,
    groupOfSession: visits.map(({ group = -1 }) => group),
    clusters: [],
    goals: [],
    skimSeconds: 15,
    brokenSteps: [],
  });
  return { traffic, paths: unpackPaths(packPaths(paths)) };
}

const ask = (visits, { group, device, ...query }) =>
  explore(runOf(visits).paths, {
    filter: { group, device },
    chosen: [],
    direction: 'forward',
    sections: [],
    rows: [],
    ...query,
  });
const countsOf = ({ rows }) => Object.fromEntries(rows.map(({ page, count }) => [page, count]));

test('steps within a section fold into one', () => {
  const visits = [{ views: ['/', '/blog/a', '/blog/b', '/shop'] }, { views: ['/', '/blog'] }];
  const { columns } = ask(visits, { chosen: ['/', '/blog/*'], sections: ['/blog/*'] });
  expect(columns[1].rows).toEqual([{ page: '/blog/*', folds: 3, count: 2 }]);
  expect(columns[2]).toMatchObject({ total: 2, ended: 1, rows: [{ page: '/shop', count: 1 }] });
});

test('tabs are counted, and invent no step', () => {
  const visits = [{ views: ['/a', { page: '/b', from: '/a' }, { page: '/c', from: '/a' }] }];
  const { columns } = ask(visits, { chosen: ['/a', '/b'] });
  expect(countsOf(columns[1])).toEqual({ '/b': 1, '/c': 1 });
  expect(columns[1]).toMatchObject({ total: 1, extraTabs: 1, ended: 0 });
  expect(columns[2]).toMatchObject({ rows: [], ended: 1 });
});

test('"others" opens, and a search reaches pages far down the list', () => {
  const visits = Array.from({ length: 300 }, (_, index) => ({
    views: ['/', { page: `/p${index}`, title: `Title ${index}` }],
  }));
  expect(ask(visits, { chosen: ['/'] }).columns[1].others).toEqual({ pages: 290, count: 290 });
  expect(ask(visits, { chosen: ['/'], rows: [0, 300] }).columns[1].others).toEqual({ pages: 0, count: 0 });
  expect(ask(visits, { search: 'title 299' }).columns[0].rows).toEqual([
    { page: '/p299', title: 'Title 299', count: 1 },
  ]);
});

test('an unknown page or filter gives nothing', () => {
  const visits = [{ views: ['/a', '/b'] }];
  expect(ask(visits, { chosen: ['/x'] }).columns[1]).toMatchObject({ total: 0, rows: [] });
  expect(ask(visits, { group: 'gone' }).sessions).toBe(0);
  expect(ask([], { chosen: ['/a'] }).columns).toHaveLength(2);
});

const trailOf = (chosen, [section]) =>
  chosen
    .map((page) => (section && page.startsWith('/s/') ? section : page))
    .filter((page, at, all) => page !== section || all[at - 1] !== section);

/** The same answer from trees of objects. */
function plainColumns(traffic, visits, { chosen, direction, sections, group, device }) {
  const nodes = [];
  const nodeOfView = [];
  for (const [session, visit] of visits.entries()) {
    const groupId = traffic.views.lengthOf(session) > 1 && GROUPS[visit.group]?.id;
    if ((group && groupId !== group) || (device && visit.device !== device)) continue;
    for (let view = traffic.views.offsets[session]; view < traffic.views.offsets[session + 1]; view++) {
      const page = traffic.pages.names[traffic.views.items[view]];
      const name = sections.find((pattern) => page.startsWith(pattern.slice(0, -1))) ?? page;
      const parent = nodeOfView[traffic.parent[view]];
      nodeOfView[view] =
        parent?.name === name ? parent : { name, forward: [], backward: parent ? [parent] : [] };
      if (nodeOfView[view] === parent) continue;
      nodes.push(nodeOfView[view]);
      parent?.forward.push(nodeOfView[view]);
    }
  }
  const tally = (list) => list.reduce((all, { name }) => ({ ...all, [name]: (all[name] ?? 0) + 1 }), {});
  const columns = [{ counts: tally(nodes), ended: 0 }];
  let reached = nodes;
  for (const name of trailOf(chosen, sections)) {
    const here = reached.filter((node) => node.name === name);
    reached = here.flatMap((node) => node[direction]);
    columns.push({ counts: tally(reached), ended: here.filter((node) => !node[direction].length).length });
  }
  return columns;
}

test('agrees with a plain version, and every column adds up', () => {
  const page = fc.constantFrom('/', '/a', '/s/1', '/s/2');
  const visit = fc.record({
    views: fc.array(fc.record({ page, from: fc.option(page, { nil: undefined }) }), { minLength: 1 }),
    device: fc.constantFrom('mobile', 'desktop'),
    group: fc.integer({ min: -1, max: 1 }),
  });
  const query = fc.record({
    chosen: fc.array(fc.constantFrom('/', '/a', '/s/1', '/s/2'), { maxLength: 3 }),
    direction: fc.constantFrom('forward', 'backward'),
    sections: fc.constantFrom([], ['/s/*']),
    group: fc.constantFrom(undefined, undefined, 'a'),
    device: fc.constantFrom(undefined, undefined, 'mobile'),
  });
  fc.assert(
    fc.property(fc.array(visit, { minLength: 5, maxLength: 30 }), query, (visits, query) => {
      const seen = visits.flatMap(({ views }) => views.map((view) => view.page));
      fc.pre(query.chosen.every((one) => seen.includes(one)));
      expect(
        ask(visits, query).columns.map((column) => ({ counts: countsOf(column), ended: column.ended })),
      ).toEqual(plainColumns(runOf(visits).traffic, visits, query));
      const { columns } = ask(visits, { ...query, rows: [1, 1, 1, 1] });
      for (const [index, { rows, others, ended, total, extraTabs }] of columns.entries()) {
        expect(rows.reduce((sum, { count }) => sum + count, others.count + ended)).toBe(total + extraTabs);
        if (index > 0)
          expect(total).toBe(
            countsOf(columns[index - 1])[trailOf(query.chosen, query.sections)[index - 1]] ?? 0,
          );
      }
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('the trail follows the fold, and ends before a section that is not folded', () => {
  const visits = [{ views: ['/', '/ati', '/ati/staff', '/contact'] }, { views: ['/ati/news'] }];
  const folded = ask(visits, { chosen: ['/', '/ati', '/ati/staff'], sections: ['/ati/*'] });
  expect(folded.trail).toEqual([
    { page: '/', chosen: 1 },
    { page: '/ati/*', chosen: 3 },
  ]);
  expect(countsOf(folded.columns[2])).toEqual({ '/contact': 1 });
  expect(ask(visits, { chosen: ['/', '/ati/*', '/contact'] }).trail).toEqual([{ page: '/', chosen: 1 }]);
});

test('an unknown page is told from one that these visits did not see', () => {
  const visits = [
    { views: ['/a'], device: 'mobile' },
    { views: ['/b'], device: 'desktop' },
  ];
  expect(
    ['/b', '/c'].map((page) => ask(visits, { chosen: [page], device: 'mobile' }).trail[0].isUnknown),
  ).toEqual([undefined, true]);
});

test('a search ignores accents, counts all its matches, and puts the very page first', () => {
  const posts = Array.from({ length: 60 }, (_, post) => ({
    views: [`/blog/p${post}`, '/', `/blog/p${post}`],
  }));
  const first = (search) =>
    ask([...posts, { views: ['/blog', { page: '/a', title: 'Über uns' }] }], { search }).columns[0];
  expect(first('uber')).toMatchObject({ matches: 1, rows: [{ page: '/a' }] });
  expect(first('nothing')).toMatchObject({ matches: 0, rows: [] });
  expect(first('/blog').matches).toBe(61);
  expect(first('/blog').rows[0].page).toBe('/blog');
});
