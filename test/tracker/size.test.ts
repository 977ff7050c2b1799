import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';

test('is at most 4,150 bytes gzipped', () => {
  const bundle = readFileSync(new URL('../../dist/tracker.js', import.meta.url));
  expect(gzipSync(bundle).length).toBeLessThanOrEqual(4150);
});
