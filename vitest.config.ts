import { defineConfig } from "vitest/config";

/** These need more than `npm ci`, so each has its own npm script. */
const SEPARATE = ["package", "browser"];

const shared = { setupFiles: ["test/support/setup.ts"], testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...shared,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: SEPARATE.map((name) => `test/${name}/**`),
        },
      },
      ...SEPARATE.map((name) => ({ test: { ...shared, name, include: [`test/${name}/*.test.ts`] } })),
    ],
  },
});
