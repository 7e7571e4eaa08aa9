import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { packagePath } from "../src/files/package-files.ts";
import { scratch, shipped } from "./support/files.ts";

test("the linter lets only the command line and the entry points import a game", () => {
  const game = '"../games/shooter/shooter.ts"';
  const folder = scratch({
    ".oxlintrc.json": shipped(".oxlintrc.json"),
    ".ci/lint-plugin.mjs": shipped(".ci/lint-plugin.mjs"),
    "src/lab/imports.ts": `import ${game};`,
    "src/lab/awaits.ts": `await import(${game});`,
    "src/grading/exports.ts": `export type { shooter } from ${game};`,
    "src/run/through-the-index.ts": 'import "../index.ts";',
    "src/tree/upward.ts": 'import "../game/bot.ts";',
    "src/cli/may.ts": `import ${game};`,
    "src/entry/may.ts": `import ${game};`,
  });
  const { stdout } = spawnSync(process.execPath, [packagePath("node_modules/oxlint/bin/oxlint"), "-f", "unix"], {
    cwd: folder.path(),
    encoding: "utf8",
  });
  expect(stdout.match(/[\w-]+(?=\.ts:.*earlier layers)/g).toSorted()).toEqual([
    "awaits",
    "exports",
    "imports",
    "through-the-index",
    "upward",
  ]);
});
