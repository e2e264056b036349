import { defineConfig } from 'vitest/config';
import everything from './vitest.config.ts';

// The tests that need more than Node: Chromium, Python or a compiler.
export default defineConfig({
  ...everything,
  test: {
    ...everything.test,
    include: ['properties/**/*.tools.test.ts'],
    exclude: [],
    // They share Python environments and the build, and some of them make those.
    maxWorkers: 1,
  },
});
