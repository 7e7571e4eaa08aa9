import { spawnSync } from "node:child_process";
import { subset } from "semver";
import { expect, test } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { zip } from "../../src/grading/output/zip.ts";
import { scratch, shipped } from "../support/files.ts";

const MARKS = "student,id,Report\nann,1,20\n";
const QUICK = ["idle", "--levels", "arena", "--seeds", "2"];

test.each([
  ["marks.csv", MARKS, ["run", ...QUICK]],
  ["marks.csv", MARKS, ["ablate", ...QUICK]],
  ["marks.csv", MARKS, ["replay", "idle", "--level", "arena"]],
  ["index.html", "<!doctype html><title>My course</title>", ["replay", "idle", "--level", "arena"]],
  ["logo.svg", "<svg></svg>", ["show", "idle"]],
  ["submissions.zip", zip(new Map([["ann.yaml", "tree: Stop"]])), ["gradescope"]],
])("--out leaves a user's %s alone, and replaces its own kind (%#)", async (name, contents, words) => {
  const folder = scratch({ [name]: contents });
  const before = folder.read(name);
  expect((await folder.attempt(...words, "--out", name)).stderr).toContain("so it is left as it is");
  expect(folder.read(name)).toBe(before);
  for (let round = 0; round < 2; round++) await folder.btlab(...words, "--out", `own-${name}`);
});

test("every Node that the package allows is one that its dependencies allow", () => {
  const { packages } = JSON.parse(shipped("package-lock.json"));
  const { node } = JSON.parse(shipped("package.json")).engines;
  const stricter = Object.entries(packages).filter(
    ([, { dev, engines }]) => !dev && engines?.node && !subset(node, engines.node),
  );
  expect(stricter.map(([name]) => name)).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "the sandbox and the statistics work in 16 GB of address space",
  { tags: "workload" },
  () => {
    const line = `ulimit -v 16000000; node "$0" ablate sidestepper --levels arena --seeds 3 --workers 2`;
    const ended = spawnSync("bash", ["-c", line, packagePath("dist/bin/main.js")], {
      cwd: scratch().path(),
      encoding: "utf8",
    });
    expect(ended).toMatchObject({ status: 0, stderr: "" });
  },
);
