import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { btlab, FOLDER, report, whole } from "./support.ts";

// Its episodes are very short, since what is measured is the keeping of their results.
const DUEL = {
  enemyDamageScale: 60,
  timeLimitSeconds: 3,
  map: "#########\n#@.....t#\n#......>#\n#########",
  legend: { t: { enemy: "turret" } },
};

export default function memory() {
  const files = {
    "duel.json": DUEL,
    "late.json": { tree: { memorySequence: [{ Chance: { probability: 0.1 } }, "MoveToExit"] } },
    "x.json": { bots: ["rusher", "late.json"], levels: "duel.json", seeds: 500_000 },
  };
  for (const [name, data] of Object.entries(files)) writeFileSync(join(FOLDER, name), JSON.stringify(data));
  const { megabytes, seconds } = btlab("experiment", "x.json", "--out", "million");
  report(
    "an experiment of a million short episodes",
    `${whole(megabytes)} MB, ${seconds.toFixed(0)} s, a report of ${whole(statSync(join(FOLDER, "million/report.html")).size / 1000)} KB`,
  );
}
