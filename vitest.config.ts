import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These need more than `npm ci`, so each has its own npm script. */
const SEPARATE = ["package", "browser", "queue"];

const shared = { setupFiles: ["test/support/setup.ts"], testTimeout: 120_000, hookTimeout: 300_000 };

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export const resolve = {
  alias: [
    // The examples import the package by its name, and are tested against the source.
    { find: /^btlab$/, replacement: pathOf("src/index.ts") },
    { find: "btlab/tree/recorder", replacement: pathOf("src/tree/recorder.ts") },
    { find: "btlab/tree/yaml", replacement: pathOf("src/entry/tree-yaml.ts") },
    { find: /^btlab\/(tree|game)$/, replacement: pathOf("src/$1/index.ts") },
    { find: "../run/pool.ts", replacement: pathOf("test/support/inline-pool.ts") },
  ],
};

export default defineConfig({
  test: {
    globalSetup: ["test/support/build.ts"],
    // Vitest leaves one core free by default, which on two cores is half of them.
    maxWorkers: "100%",
    projects: [
      {
        resolve,
        test: {
          ...shared,
          name: "unit",
          // The files then share one warm copy of the game.
          isolate: false,
          tags: [
            { name: "workload", description: "Takes seconds, so `npm test` leaves it to `npm run test:workloads`." },
          ],
          include: ["test/**/*.test.ts"],
          exclude: SEPARATE.map((name) => `test/${name}/**`),
        },
      },
      ...SEPARATE.map((name) => ({ resolve, test: { ...shared, name, include: [`test/${name}/*.test.ts`] } })),
    ],
  },
});
