import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/conformance/*.conformance.ts'],
    setupFiles: ['test/support/setup.ts'],
    // The first test of a program installs it, and one test may start it hundreds of times.
    testTimeout: 3_600_000,
    hookTimeout: 3_600_000,
    // Some cases are about timeouts, which a busy machine would change.
    fileParallelism: false,
    unstubEnvs: true,
  },
});
