import { defineConfig } from "vitest/config";

// The tests that `npm run mutate` runs against each mutant: those that reach the engine without starting a process.
export default defineConfig({
  test: {
    include: ["test/tree/*.test.ts", "test/language/bot.test.ts", "test/generated.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    isolate: false,
    testTimeout: 120_000,
  },
});
