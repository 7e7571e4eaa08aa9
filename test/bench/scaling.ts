import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { btlab, built, CLI, FOLDER, median, race, report, whole } from "./support.ts";

const { loadBot, loadLevels, play } = await built("index");

const student = (...words) => btlab("run", "student", "--out", "out.csv", ...words);

/** A row of rooms that are all alike, so that only their number differs. Each has a fight, an item and ammo. */
function corridorOfRooms(count) {
  const room = ["##########", "1.......*#", "......z..#", ".........+", "...a...g.#", ".........#", "##########"];
  const [first, last] = [
    ["#####", "#2..#", "#.p.#", "#@..+", "#...#", "#...#", "#####"],
    ["##", ".#", ".#", ">#", ".#", ".#", "##"],
  ];
  const legend = {
    p: { gun: "rapid" },
    a: { ammo: true, respawnSeconds: 5 },
    "*": { item: true },
    z: { enemy: "zombie" },
    g: { enemy: "gunner" },
  };
  const map = room.map((row, y) => first[y] + row.repeat(count) + last[y]).join("\n");
  const file = join(FOLDER, `rooms-${count}.json`);
  writeFileSync(
    file,
    JSON.stringify({
      timeLimitSeconds: 3600,
      enemyDamageScale: 0,
      map,
      legend,
      rooms: { 1: { objective: "enemies" }, 2: { objective: "gun" } },
    }),
  );
  return file;
}

async function levelSizes() {
  const bot = await loadBot("student");
  const files = [corridorOfRooms(20), corridorOfRooms(200)];
  const loads = files.map(() => []);
  for (let round = 0; round < 15; round++) {
    for (const [index, file] of files.entries()) {
      const start = performance.now();
      await loadLevels([file]);
      loads[index].push(performance.now() - start);
    }
  }
  const [small, large] = await loadLevels(files);
  function ticksOn(level, episodes) {
    const rows = Array.from({ length: episodes }, (_, seed) => play({ bot, level, seed }).row);
    assert.ok(
      rows.every(({ win }) => win),
      "every room must be played",
    );
    return rows.reduce((sum, { ticks }) => sum + ticks, 0);
  }
  const [smallBytes, largeBytes] = [small, large].map((level) => {
    const used = () => {
      gc();
      gc();
      return process.memoryUsage().arrayBuffers;
    };
    const before = used();
    ticksOn(level, 3);
    return used() - before;
  });
  const rates = race({ small: () => ticksOn(small, 40), large: () => ticksOn(large, 4) });
  report("200 rooms against 20: the cost of a tick", `${(rates.small / rates.large).toFixed(2)} times`);
  report("  loading", `${median(loads[1]).toFixed(1)} ms against ${median(loads[0]).toFixed(1)} ms`);
  report(
    "  grids and distance fields kept after playing",
    `${(largeBytes / 1e6).toFixed(2)} MB against ${(smallBytes / 1e6).toFixed(2)} MB`,
  );
}

export default async function scaling() {
  const [one, two] = ["1", "2"].map((workers) => student("--seeds", "8000", "--workers", workers));
  report(
    "16,000 episodes: two workers against one",
    `${(one.seconds / two.seconds).toFixed(2)} times, ${whole(16_000 / two.seconds)} episodes/s`,
  );
  const start = performance.now();
  await Promise.all(
    ["a", "b"].map((name) =>
      promisify(execFile)(
        process.execPath,
        [CLI, "run", "student", "--seeds", "4000", "--workers", "1", "--out", `${name}.csv`],
        { cwd: FOLDER },
      ),
    ),
  );
  report(
    "  the machine's own limit: two processes, half each",
    `${((one.seconds * 1000) / (performance.now() - start)).toFixed(2)} times`,
  );
  const [few, many] = ["4000", "40000"].map((seeds) => student("--seeds", seeds));
  report(
    "80,000 episodes against 8,000",
    `${(many.seconds / few.seconds).toFixed(1)} times as long, ${whole(many.megabytes)} MB against ${whole(few.megabytes)} MB`,
  );
  await levelSizes();
}
