import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withLock } from "../../src/files/lock.ts";
import { writeFolder } from "../../src/files/output-folder.ts";
import { interceptDisk } from "../support/disk.ts";
import { contentsOf, scratch } from "../support/files.ts";

const JOB = { fingerprint: "mine", what: "test", replaced: /^students\/./ };
const CHANGES = [
  "chmodSync",
  "cpSync",
  "linkSync",
  "mkdirSync",
  "mkdtempSync",
  "renameSync",
  "rmdirSync",
  "rmSync",
  "writeFileSync",
];

const resultOf = (version) => ({
  "manifest.json": JSON.stringify({ fingerprint: "mine", version }),
  "grades.csv": version,
  "feedback/a.html": version,
  [`students/${version}.csv`]: version,
});
const write = (path, version) =>
  writeFolder(path, JOB, async (draft) => Object.entries(resultOf(version)).forEach((file) => draft.write(...file)));
const visibleIn = (path) =>
  Object.fromEntries(Object.entries(contentsOf(path)).filter(([name]) => !name.startsWith(".")));

describe.each([
  ["that can be swapped at a stroke", { "overrides.csv": "mine", "feedback/notes.txt": "mine" }, true],
  ["that holds a folder of the user's", { "overrides.csv": "mine", "appeals/a.txt": "mine" }, false],
])("a folder %s", (_, own, isSwapped) => {
  const [before, after] = ["old", "new"].map((version) => ({ ...resultOf(version), ...own }));
  const holding = (files) =>
    scratch(Object.fromEntries(Object.entries(files).map(([name, text]) => [`out/${name}`, text])));

  test("is replaced whole, and keeps the user's own files and its permissions", async () => {
    const folder = holding(before);
    chmodSync(folder.path("out"), 0o750);
    await write(folder.path("out"), "new");
    expect([contentsOf(folder.path("out")), readdirSync(folder.path())]).toEqual([after, ["out"]]);
    expect(statSync(folder.path("out")).mode & 0o777).toBe(process.platform === "win32" ? 0o666 : 0o750);
  });

  test("never mixes two results, at whichever change to the disk the run dies, and the next run finds one whole", async () => {
    const partial = [];
    for (let fatal = 0, isDone = false; !isDone; fatal++) {
      const folder = holding(before);
      const out = folder.path("out");
      let changes = 0;
      const revive = interceptDisk(CHANGES, () => {
        if (changes++ >= fatal) throw new Error("dead");
      });
      isDone = await write(out, "new").then(
        () => true,
        () => false,
      );
      revive();

      const seen = existsSync(out) ? visibleIn(out) : {};
      expect(
        new Set(
          Object.values(seen)
            .join()
            .match(/old|new/g),
        ).size,
      ).toBeLessThan(2);
      if (Object.keys(seen).length < Object.keys(before).length) partial.push(seen);
      await expect(writeFolder(out, JOB, () => Promise.reject(new Error("stop")))).rejects.toThrow("stop");
      expect([before, after]).toContainEqual(contentsOf(out));
      expect([readdirSync(folder.path()), readdirSync(out).filter((name) => name.startsWith("."))]).toEqual([
        ["out"],
        [],
      ]);
    }
    // Between the two renames of a swap, there is no folder.
    expect(partial).toContainEqual(isSwapped ? {} : own);
    expect(partial.length === 1).toBe(isSwapped);
  });
});

test("work that fails leaves no folder where there was none", async () => {
  const folder = scratch();
  await expect(
    writeFolder(folder.path("out"), JOB, async (draft) => [draft.write("a/b", ""), draft.missing()]),
  ).rejects.toThrow(TypeError);
  expect(readdirSync(folder.path())).toEqual([]);
});

test("if an old file is held open, as on Windows, the old result stays whole and the new one is saved beside it", async () => {
  const folder = scratch();
  await write(folder.path("out"), "old");
  interceptDisk(["renameSync"], (_name, from) => {
    if (/(out|manifest.json)$/.test(from)) throw Object.assign(new Error("in use"), { code: "EBUSY" });
  });
  expect((await write(folder.path("out"), "new")).savedIn).toMatch(/out-2$/);
  expect([contentsOf(folder.path("out")), contentsOf(folder.path("out-2"))]).toEqual([
    resultOf("old"),
    resultOf("new"),
  ]);
});

test.skipIf(process.platform === "win32")("one run at a time writes a folder, by whatever name", async () => {
  const folder = scratch();
  await write(folder.path("out"), "old");
  symlinkSync("out", folder.path("link"));
  await writeFolder(folder.path("out"), JOB, async () => {
    await expect(write(folder.path("link"), "new")).rejects.toThrow("another btlab is writing here");
    await write(folder.path("elsewhere"), "new");
  });
  await write(folder.path("link"), "new");
  expect(contentsOf(folder.path("out"))).toEqual(resultOf("new"));
});

test.skipIf(process.platform === "win32")(
  "where a lock is a file, one that is held is respected and one left behind is not",
  async () => {
    const folder = scratch({ socket: "" });
    const lock = (work) => withLock(folder.path("out"), work, () => folder.path("socket"));
    await lock(() => expect(lock(async () => {})).rejects.toThrow("another btlab"));
  },
);
