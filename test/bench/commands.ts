// Whole commands, as a user waits for them.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, FOLDER, median, report, whole } from "./support.ts";

/** The median seconds of each. They take turns, so that a drift in the machine's speed is shared. */
function timeEach(rounds, ...commands) {
  const times = commands.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, words] of commands.entries()) {
      const start = performance.now();
      if (spawnSync(process.execPath, words, { cwd: FOLDER }).status !== 0)
        throw new Error(`${words.join(" ")} failed`);
      times[index].push((performance.now() - start) / 1000);
    }
  }
  return times.map(median);
}

const run = (bot, levels, seeds) => [CLI, "run", bot, "--levels", levels, "--seeds", seeds, "--out", `${bot}.csv`];

function ticksOf(bot) {
  const [header, ...rows] = readFileSync(join(FOLDER, `${bot}.csv`), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.reduce((sum, row) => sum + Number(row[header.indexOf("ticks")]), 0);
}

export default function commands() {
  const against = (first, second) =>
    `${first.toFixed(2)} s against ${second.toFixed(2)} s, ${(first / second).toFixed(1)} times`;
  const [bare, least] = timeEach(21, ["-e", "0"], [CLI, "run", "student", "--seeds", "1", "--out", "least.csv"]);
  report("btlab run student --seeds 1, against node -e 0", against(least, bare));

  const [fresh, same] = timeEach(5, run("student", "dungeon-0..999", "1"), run("student", "level-1", "1000"));
  report("1,000 dungeons, against 1,000 seeds of level 1", against(fresh, same));
  report("  the second, as games a second", whole(1000 / same));

  const [sandboxed, plain] = timeEach(3, run("sidestepper", "level-1", "1000"), run("champion", "level-1", "1000"));
  const ratio = sandboxed / ticksOf("sidestepper") / (plain / ticksOf("champion"));
  report(
    "1,000 games of sidestepper, against champion's",
    `${against(sandboxed, plain)}, or ${ratio.toFixed(1)} a tick`,
  );
}
