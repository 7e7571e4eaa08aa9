import { percent, plural } from "../../base/wording.ts";
import { playerSideOf } from "../../game/enemy-side.ts";
import { describeWinRates, verdicts } from "../../lab/compare/verdicts.ts";
import type { Evolution, Evolved } from "../../lab/evolve/evolve.ts";
import { type EvolveOptions, evolveToFile, planEvolution } from "../../lab/evolve/evolve-to-file.ts";
import { sizeOf } from "../../lab/evolve/genome.ts";
import type { Generation } from "../../lab/evolve/search.ts";
import { levelParamsOf } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { type StageFlags, stageOf } from "../stage.ts";
import { RESUMABLE, type RunnerFlags, withRunner } from "../with-runner.ts";

export default async function evolve(
  bot: string | undefined,
  flags: RunnerFlags & StageFlags & EvolveOptions,
): Promise<void> {
  const { casting, game, levelNames } = await stageOf([bot ?? []].flat(), flags, "last");
  const plan = await planEvolution(playerSideOf(game), {
    ...flags,
    ...casting,
    bot,
    levels: levelNames,
    levelParams: levelParamsOf(flags),
  });
  const evolved = await withRunner(
    flags,
    game,
    (runner) => evolveToFile(plan, runner, (generation) => showProgress(generation, plan.episodes)),
    { afterInterrupt: RESUMABLE, bar: false },
  );
  printParagraphs(
    conclusion(plan, evolved),
    ["On fresh seeds of the levels that it trained on:", ...verdicts(evolved.onTrained)],
    evolved.onUnseen.length > 0 ? ["On levels that it has never seen:", ...verdicts(evolved.onUnseen)] : [],
    evolved.saved.map((file) => `Written: ${file}`),
  );
}

function showProgress({ best, episodes }: Generation, budget: number): void {
  const line = `${episodes}/${budget} episodes: the best wins ${percent(best.mean(({ win }) => win))} with ${plural(sizeOf(best.bot), "node")}`;
  // The cursor goes back to the start, so that whatever is printed next replaces the line.
  if (process.stderr.isTTY) process.stderr.write(`\u001B[2K${line}\r`);
}

function conclusion({ start }: Evolution, { bot, onTrained, proof }: Evolved): string[] {
  const tree = `a tree of ${plural(sizeOf(bot), "node")}`;
  return [
    `On fresh seeds, ${describeWinRates(onTrained[0]!.pairing)}.`,
    proof
      ? `Evolution found ${tree} that is better than ${start.name}: it ${proof.metric === "win" ? "wins more often" : "earns more reward"}.`
      : `Evolution found nothing detectably better than ${start.name}. Its best was ${tree}.`,
  ];
}
