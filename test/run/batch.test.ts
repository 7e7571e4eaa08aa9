import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { HarnessError } from "../../src/base/errors.ts";
import { readForEditing, writeEdited } from "../../src/files/edit-file.ts";
import { writeWhole } from "../../src/files/whole-file.ts";
import { loadBots, parseBot } from "../../src/index.ts";
import { csvLines } from "../../src/run/csv.ts";
import { Pool } from "../../src/run/pool.ts";
import { Runner } from "../../src/run/runner.ts";
import { interceptDisk } from "../support/disk.ts";
import { refusal, scratch } from "../support/files.ts";

const bot = parseBot("tree: Stop");

test("text cannot become a formula, and negative numbers stay numbers", () => {
  expect(csvLines([["=1+1", "-x", "@a", "a;=1", -1.5, Number.NaN]])).toBe(`'=1+1,'-x,'@a,"a;=1",-1.5,\n`);
});

test("results keep their order, and requests are drawn only a little ahead", async () => {
  let drawn = 0;
  function* requests() {
    for (;;) yield { bot, seed: drawn++ };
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
  await expect(runner.playAll(Array.from({ length: 9 }, (_, seed) => ({ bot, seed })))).rejects.toThrow(HarnessError);
  await runner.close();
});

test("a file that a spreadsheet holds open is saved beside it", () => {
  const folder = scratch({ "out.csv": "old" });
  interceptDisk(["renameSync"], (_name, _from, to) => {
    if (to.endsWith("out.csv")) throw Object.assign(new Error("in use"), { code: "EBUSY" });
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

test.skipIf(process.platform === "win32")(
  "a file that is replaced keeps its permissions, and a link stays a link",
  () => {
    const folder = scratch({ "real.yaml": "old" });
    chmodSync(folder.path("real.yaml"), 0o600);
    symlinkSync("real.yaml", folder.path("link.yaml"));
    writeWhole(folder.path("link.yaml"), "new");
    expect([
      folder.read("real.yaml"),
      statSync(folder.path("real.yaml")).mode & 0o777,
      lstatSync(folder.path("link.yaml")).isSymbolicLink(),
    ]).toEqual(["new", 0o600, true]);
  },
);

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["a BOM and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("an edit to a file in %s changes no other byte", (_, encode) => {
  const path = scratch({ "bot.yaml": encode("# Zoë\ntree: Stop\n") }).path("bot.yaml");
  writeEdited(path, readForEditing(path).replace("Stop", "Shoot"));
  expect(readFileSync(path)).toEqual(encode("# Zoë\ntree: Shoot\n"));
});

test("a file that could not be written back as it is cannot be edited", () => {
  const path = scratch({ "bot.yaml": Buffer.from("tree: Stop\n# Zoë", "latin1") }).path("bot.yaml");
  expect(refusal(() => readForEditing(path))).toMatch(/bot.yaml:2:5: .*not in UTF-8/);
});
