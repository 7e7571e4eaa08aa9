import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../support/files.ts";

test("run prints a table and writes rows in order, never over an earlier run", async () => {
  // Both runs start in the same second, and so want the same name.
  vi.setSystemTime(new Date());
  onTestFinished(() => void vi.useRealTimers());
  const folder = scratch();
  const { status, stdout, stderr } = await folder.btlab("run", "student", "idle", "--seeds", "5..6");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/student +tutorial +100.0% +34.2 to 100.0/);
  const [first] = readdirSync(folder.path("results"));
  expect(folder.read(`results/${first}`).split("\n")[0]).toBe(
    "bot,level,seed,outcome,win,health,items,items_total,damage_taken,kills,rooms_cleared,shots,hits,ticks,seconds,reward,detail,bot_hash,level_hash,rules_version",
  );
  expect(folder.csv(`results/${first}`).map(({ bot, level, seed }) => `${bot} ${level} ${seed}`)).toEqual(
    ["student", "idle"].flatMap((bot) =>
      ["tutorial 5", "tutorial 6", "level-1 5", "level-1 6"].map((rest) => `${bot} ${rest}`),
    ),
  );
  await folder.btlab("run", "idle", "--seeds", "1");
  expect(readdirSync(folder.path("results"))).toHaveLength(2);
});

test("--param changes the bots that have it, and labels them", async () => {
  const folder = scratch();
  await folder.btlab(
    "run",
    "idle",
    "champion",
    "--param",
    "keep_away=4",
    "--seeds",
    "1",
    "--levels",
    "tutorial",
    "--out",
    "out.csv",
  );
  expect(folder.csv("out.csv").map(({ bot }) => bot)).toEqual(["idle", "champion (keepAway=4)"]);
  await folder.btlab("run", "idle", "champion", "--seeds", "1", "--levels", "tutorial", "--out", "plain.csv");
  const [changed, plain] = ["out.csv", "plain.csv"].map((name) => folder.csv(name).map((row) => row.bot_hash));
  expect(changed.map((hash, index) => hash === plain[index])).toEqual([true, false]);
});

test("the CSV is the same bytes on 1, 2 and 5 workers", { tags: "workload" }, async () => {
  const folder = scratch();
  const files = [];
  for (const workers of ["1", "2", "5"]) {
    await folder.spawn("run", "student,champion", "--seeds", "12", "--workers", workers, "--out", `${workers}.csv`);
    files.push(folder.read(`${workers}.csv`));
  }
  expect(folder.csv("1.csv")).toHaveLength(48);
  expect(files).toEqual([files[0], files[0], files[0]]);
});

test.each([
  [["run", "student", "--seeds", "abc"], /--seeds.*a count such as 100/],
  [["run", "student", "--seeds", "9..3"], /--seeds/],
  [["run", "student", "--out", "bad.yaml"], /ends in .csv/],
  [["run", "studnt"], /Did you mean student\?/],
  [["run", "missing.yaml"], /missing.yaml: .*no such bot file/],
  [["run", "bad.yaml"], /^bad.yaml:1:7: error: .*Did you mean Shoot\?\n$/],
  [["check", "idle", "bad.yaml"], /bad.yaml:1:7/],
])("%j exits 2 with the fix", async (words, message) => {
  const folder = scratch({ "bad.yaml": "tree: Shot" });
  const { status, stderr } = await folder.attempt(...words);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(readdirSync(folder.path())).toEqual(["bad.yaml"]);
});

test.skipIf(process.platform === "win32")("Ctrl-C leaves the earlier file whole, and no other", async () => {
  const folder = scratch({ "out.csv": "bot,level,seed,outcome" });
  const { child, ended } = folder.start("run", "rusher", "--seeds", "100000000", "--out", "out.csv");
  await vi.waitUntil(() => readdirSync(folder.path()).some((name) => folder.read(name).length > 100), {
    timeout: 60_000,
  });
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 130, stderr: "Interrupted. Nothing was written.\n" });
  expect(readdirSync(folder.path()).map(folder.read)).toEqual(["bot,level,seed,outcome"]);
});
