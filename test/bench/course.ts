import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../../src/base/random.ts";
import { loadLevels } from "../../src/index.ts";
import { copyingRates, solution } from "../grading/copied-class.ts";
import { recovery } from "../stats/simulated-field.ts";
import { btlab, FOLDER, report, whole } from "./support.ts";

const share = (value) => `${(100 * value).toFixed(1)}%`;

function boss(random) {
  const fire = {
    Fire: {
      damage: 10,
      speed: random.between(5, 8),
      bullets: random.between(1, 20),
      fanDegrees: random.between(0, 360),
    },
  };
  const move = random.pick([
    { Charge: { speed: random.between(1, 6) } },
    { ChangeSpot: { speed: 6, within: random.between(2, 9) } },
  ]);
  return {
    parallel: [
      { forever: move },
      { forever: { memorySequence: [{ Idle: { seconds: random.between(5, 20) / 10 } }, fire] } },
    ],
  };
}

export default async function course() {
  const random = new Random(1);
  for (let student = 0; student < 100; student++) {
    const folder = join(FOLDER, "field", `student${student}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "bot.yaml"), JSON.stringify({ tree: solution(random) }));
    writeFileSync(join(folder, "enemy.yaml"), JSON.stringify({ tree: boss(random) }));
  }
  const { seconds, megabytes } = btlab("tournament", "field", "--out", "tournament");
  report("a tournament of 100 bots and 100 enemies", `${seconds.toFixed(0)} s, ${whole(megabytes)} MB`);

  const { error, inInterval, inRanks } = recovery({ players: 100, opponents: 100, games: 4, fields: 50 });
  report(
    "  ratings of known strengths",
    `${error.toFixed(0)} points off, ${share(inInterval)} in their intervals, ${share(inRanks)} in their ranks`,
  );

  // The thresholds were chosen on seeds below 200.
  const levels = await loadLevels(["tutorial", "level-1"]);
  const classes = Array.from({ length: 20 }, (_, index) =>
    copyingRates({ size: 120, copies: 20, seed: 200 + index, levels }),
  );
  const mean = (key) => classes.reduce((sum, rates) => sum + rates[key], 0) / classes.length;
  report(
    "20 classes of 120, each with 20 disguised copies",
    `${share(mean("found"))} found, ${share(mean("flagged"))} of innocents listed`,
  );
}
