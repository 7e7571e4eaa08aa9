import { readdirSync, renameSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { csvLines } from "../../src/batch/csv.ts";
import { HarnessError } from "../../src/batch/executor.ts";
import { loadBots } from "../../src/batch/load-bots.ts";
import { Pool } from "../../src/batch/pool.ts";
import { Runner } from "../../src/batch/runner.ts";
import { writeWhole } from "../../src/batch/whole-file.ts";
import { scratch } from "../support/files.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

test("text cannot become a formula, and negative numbers stay numbers", () => {
  expect(csvLines([["=1+1", "-x", "@a", "a;=1", -1.5, Number.NaN]])).toBe(`'=1+1,'-x,'@a,"a;=1",-1.5,\n`);
});

test("results keep their order, and requests are drawn only a little ahead", async () => {
  let drawn = 0;
  function* requests() {
    for (;;) yield { seed: drawn++ };
  }
  const slowestFirst = ({ requests: results }) =>
    new Promise((resolve) => setTimeout(resolve, results[0].seed % 3 ? 0 : 5, { results, cpuSeconds: 0 }));
  const seeds = [];
  for await (const { seed } of new Runner({ capacity: 2, play: slowestFirst }).play({
    size: 1e9,
    requests: requests(),
  })) {
    if (seeds.push(seed) === 2000) break;
  }
  expect(seeds).toEqual([...seeds.keys()]);
  expect(drawn).toBeLessThan(3000);
});

test("a dead worker is a fault of the harness", async () => {
  const runner = new Runner(new Pool(2, new URL("dying-worker.mjs", import.meta.url)));
  await expect(runner.playAll([{}, {}, {}])).rejects.toThrow(HarnessError);
  await runner.close();
});

test("a file that a spreadsheet holds open is saved beside it", () => {
  const folder = scratch({ "out.csv": "old" });
  vi.mocked(renameSync).mockImplementationOnce(() => {
    throw Object.assign(new Error("in use"), { code: "EBUSY" });
  });
  expect(writeWhole(folder.path("out.csv"), "new")).toBe(folder.path("out-2.csv"));
  expect(readdirSync(folder.path()).map(folder.read)).toEqual(["new", "old"]);
});

test("bots are named by path, folder, list or built-in name, and their labels are unique", async () => {
  const folder = scratch({
    "my bots/a.yaml": "tree: Stop",
    "my bots/b.yml": "name: a\ntree: Shoot",
    "my bots/notes.txt": "",
  });
  const bots = await loadBots(["my bots", "IDLE,rusher brawler", "idle"], folder.path());
  expect(bots.map(({ name }) => name)).toEqual(["a", "a (2)", "idle", "rusher", "brawler"]);
});
