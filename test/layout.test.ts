import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');
const SHARED = ['contract/', 'support/'];
const BELOW_SERVER = [...SHARED, 'store/', 'collector/', 'analyzer/', 'report/', 'web/', 'demo/'];
/** The first entry that a path starts with is its own. */
const MAY_IMPORT = {
  'support/': [],
  'contract/': SHARED,
  'tracker/': SHARED,
  'store/': SHARED,
  'demo/': SHARED,
  'collector/': [...SHARED, 'store/'],
  'analyzer/core/': SHARED,
  // The library hands out `renderReport` too.
  'analyzer/index.ts': [...SHARED, 'analyzer/', 'report/index'],
  'analyzer/': [...SHARED, 'store/'],
  'report/delivery/': [...SHARED, 'report/', 'store/'],
  'report/': SHARED,
  'web/': [...SHARED, 'analyzer/', 'report/', 'store/'],
  'server/': BELOW_SERVER,
  'cli/': [...BELOW_SERVER, 'server/'],
};

const withoutEnding = (path) => path.replace(/(\.d)?\.(js|tsx?)$/, '');
const sources = Object.keys(MAY_IMPORT)
  .filter((folder) => /^\w+\/$/.test(folder))
  .flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  )
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => {
    const code = readFileSync(join(ROOT, path), 'utf8');
    const imports = [...code.matchAll(/(?:\bfrom |\bimport\(?\s*)'([^']+)'/g)].map(([, name]) => name);
    const targets = imports
      .filter((name) => name.startsWith('.'))
      .map((name) => withoutEnding(join(dirname(path), name)));
    return {
      folder: Object.keys(MAY_IMPORT).find((folder) => path.startsWith(folder)),
      path,
      code,
      imports,
      targets,
    };
  });
const pathsWhere = (breaks) => sources.filter(breaks).map(({ path }) => path);

test('imports run in one direction', () => {
  const strays = sources.flatMap(({ folder, path, targets }) =>
    targets
      .filter((target) => ![folder, ...MAY_IMPORT[folder]].some((allowed) => target.startsWith(allowed)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(sources.length).toBeGreaterThan(100);
  expect(strays).toEqual([]);
});

test('no files import each other in a circle, not even for types', () => {
  const targetsOf = new Map(sources.map(({ path, targets }) => [withoutEnding(path), targets]));
  const done = new Set();
  const circles = [];
  const follow = (file, way) => {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file].join(' > '));
    else if (!done.has(file)) {
      for (const target of targetsOf.get(file)) follow(target, [...way, file]);
      done.add(file);
    }
  };
  for (const file of targetsOf.keys()) follow(file, []);
  expect(circles).toEqual([]);
});

test('an exported type, class or component has one meaning', () => {
  const names = sources.flatMap(({ code }) => [
    ...new Set(
      [...code.matchAll(/^export (?:interface|type|class|function) ([A-Z]\w*)/gm)].map(([, name]) => name),
    ),
  ]);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});

test.each([
  ['mongodb', 'store/'],
  ['luxon', 'support/zones.ts'],
])('%s is imported by %s alone', (library, owner) => {
  const importers = pathsWhere(({ imports }) => imports.includes(library));
  expect(importers.length).toBeGreaterThan(0);
  expect(importers.filter((path) => !path.startsWith(owner))).toEqual([]);
});

test('a migration is frozen: it imports none of our code', () => {
  const migrations = sources.filter(({ path }) => /^store\/migrations\/\d/.test(path));
  expect(migrations.length).toBeGreaterThan(1);
  expect(migrations.flatMap(({ targets }) => targets)).toEqual([]);
});

test('only migrations make indexes, so that every database gets them', () => {
  expect(
    pathsWhere(({ path, code }) => !path.startsWith('store/migrations/') && /createIndex/.test(code)),
  ).toEqual([]);
});

test('the core has no I/O, clock or unseeded randomness', () => {
  const isImpure = ({ code }) =>
    /'node:|Math\.random|Date\.now|new Date\(\)|\bprocess\.|\bconsole\./.test(code);
  const reached = new Set(sources.filter(({ folder }) => folder === 'analyzer/core/'));
  for (const { targets } of reached)
    for (const source of sources) if (targets.includes(withoutEnding(source.path))) reached.add(source);
  expect([...reached].filter(isImpure).map(({ path }) => path)).toEqual([]);
});

test('only the command line reads settings from the environment', () => {
  expect(
    pathsWhere(({ folder, code }) => folder !== 'cli/' && /process\.env\.(TRAILCAST|MONGODB)/.test(code)),
  ).toEqual([]);
});
