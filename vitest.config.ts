import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));
const escaped = (path: string): string => path.replace(/\W/g, '\\$&');

export default defineConfig({
  resolve: {
    alias: { boostref: source('index.ts') },
  },
  test: {
    include: ['properties/**/*.test.ts'],
    // These need Chromium or a compiler, and `npm test` needs Node alone.
    exclude: ['properties/**/*.tools.test.ts'],
    setupFiles: ['properties/setup.ts'],
    isolate: false,
    maxWorkers: '100%',
    server: { deps: { external: [new RegExp(`^${escaped(source(''))}`)] } },
    // The tests make much garbage that dies young, keep every core busy, and run most code too briefly to repay a deep compilation.
    execArgv: [
      `--import=${new URL('properties/strip-types.js', import.meta.url).href}`,
      '--enable-source-maps',
      '--max-semi-space-size=64',
      '--single-threaded-gc',
      '--max-inlined-bytecode-size-cumulative=200',
    ],
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
