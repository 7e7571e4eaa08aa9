import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// The tests that `npm run mutate` runs against each mutant: those that reach the engine without starting a process.
// A mutant's run ends at its first failure, so the quick ones go first.
const FILES = [
  "test/generated.test.ts",
  ...["parts", "library", "declarations", "weighted-order", "specs"].map((name) => `test/tree/${name}.test.ts`),
  "test/language/bot.test.ts",
  ...["reference", "rules", "algebra"].map((name) => `test/tree/${name}.test.ts`),
];

class InOrder extends BaseSequencer {
  async sort(files) {
    const placeOf = ({ moduleId }) => FILES.findIndex((file) => moduleId.endsWith(file));
    return files.toSorted((a, b) => placeOf(a) - placeOf(b));
  }
}

export default defineConfig({
  test: {
    include: FILES,
    sequence: { sequencer: InOrder },
    setupFiles: ["test/support/setup.ts"],
    isolate: false,
    testTimeout: 120_000,
  },
});
