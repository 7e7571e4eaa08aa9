import { defineConfig } from "vitest/config";

// The tests that `npm run mutate` runs against each mutant: those that reach the engine without starting a process.
export default defineConfig({
  test: {
    include: ["test/{tree,formats}/*.test.ts", "test/generated.test.ts", "test/game/{conditions,golden}.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
  },
});
