import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { resolve } from "../../vitest.config.ts";

// The tests that `npm run mutate` runs against each mutant: those that reach the engine without starting a process.
// A mutant's run ends at its first failure, so the quick ones go first.
const FILES = [
  ...["parts", "library", "declarations", "weighted-order", "promises", "saves", "recording", "specs"].map(
    (name) => `test/tree/${name}.test.ts`,
  ),
  "test/language/bot.test.ts",
  "test/generated.test.ts",
  ...["recorder", "reference", "rules", "algebra"].map((name) => `test/tree/${name}.test.ts`),
];

class InOrder extends BaseSequencer {
  async sort(files) {
    const placeOf = ({ moduleId }) => FILES.findIndex((file) => moduleId.endsWith(file));
    return files.toSorted((a, b) => placeOf(a) - placeOf(b));
  }
}

export default defineConfig({
  resolve,
  test: {
    include: FILES,
    tags: [{ name: "workload", skip: true }],
    sequence: { sequencer: InOrder },
    setupFiles: ["test/support/setup.ts"],
    isolate: false,
    testTimeout: 120_000,
  },
});
