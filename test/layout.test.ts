import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');
const MAY_IMPORT = {
  'contract/': [],
  'tracker/': ['contract/'],
  'store/': ['contract/'],
  'collector/': ['contract/', 'store/'],
  'analyzer/core/': ['contract/'],
  'analyzer/': ['contract/', 'store/'],
  'demo/': ['contract/'],
  'cli/': ['contract/', 'store/', 'collector/', 'analyzer/', 'demo/'],
};

const sources = Object.keys(MAY_IMPORT).flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => {
      const path = join(folder, file);
      const code = readFileSync(join(ROOT, path), 'utf8');
      const imports = [...code.matchAll(/(?:\bfrom |\bimport\(?\s*)'([^']+)'/g)].map(([, name]) => name);
      return { folder, path, code, imports };
    }),
);
const pathsWhere = (breaks) => [...new Set(sources.filter(breaks).map(({ path }) => path))];

test('imports run in one direction', () => {
  const strays = sources.flatMap(({ folder, path, imports }) =>
    imports
      .filter((name) => name.startsWith('.'))
      .map((name) => join(dirname(path), name))
      .filter((target) => ![folder, ...MAY_IMPORT[folder]].some((allowed) => target.startsWith(allowed)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(sources.length).toBeGreaterThan(100);
  expect(strays).toEqual([]);
});

test('only the store talks to MongoDB', () => {
  expect(pathsWhere(({ folder, imports }) => folder !== 'store/' && imports.includes('mongodb'))).toEqual([]);
});

test('the core has no I/O, clock or unseeded randomness', () => {
  const isImpure = ({ code }) =>
    /'node:|Math\.random|Date\.now|new Date\(\)|\bprocess\.|\bconsole\./.test(code);
  expect(pathsWhere((source) => source.folder === 'analyzer/core/' && isImpure(source))).toEqual([]);
});

test('only the command line reads settings from the environment', () => {
  expect(
    pathsWhere(({ folder, code }) => folder !== 'cli/' && /process\.env\.(TRAILCAST|MONGODB)/.test(code)),
  ).toEqual([]);
});
