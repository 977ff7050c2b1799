import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/deployment/**'],
    globalSetup: 'test/helpers/global-setup.ts',
    // Half of the tests' time is spent waiting for a browser, a child process or a timer.
    maxWorkers: Math.min(8, availableParallelism() + 1),
    // Built code needs no transform, and runs faster when Node imports it itself.
    server: { deps: { external: [/\/dist\/.*\.js$/] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
