import { figure, percent, plural, table } from "../../base/wording.ts";
import { describeWinRates, estimateWords, verdicts } from "../../lab/compare/verdicts.ts";
import type { Evolution, Evolved } from "../../lab/evolve/evolve.ts";
import { type EvolveOptions, evolveToFile, planEvolution } from "../../lab/evolve/evolve-to-file.ts";
import { pointOf } from "../../lab/evolve/front.ts";
import { sizeOf } from "../../lab/evolve/genome.ts";
import type { Generation } from "../../lab/evolve/search.ts";
import { levelParamsOf, readSettings } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { type StageFlags, stageOf } from "../stage.ts";
import { RESUMABLE, type RunnerFlags, withRunner } from "../with-runner.ts";

export default async function evolve(
  bot: string | undefined,
  flags: RunnerFlags & StageFlags & Omit<EvolveOptions, "fitness"> & { readonly fitness?: readonly string[] },
): Promise<void> {
  const stage = await stageOf(bot, flags, "last");
  const { game } = stage;
  const plan = await planEvolution(stage, {
    ...flags,
    levelParams: levelParamsOf(flags),
    fitness: readSettings("--fitness", flags.fitness),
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
    frontTable(evolved),
    evolved.saved.map((file) => `Written: ${file}`),
  );
}

function showProgress({ best, episodes }: Generation, budget: number): void {
  const line = `${episodes}/${budget} episodes: the best wins ${percent(best.winRate)} with ${plural(best.size, "node")}`;
  // The cursor goes back to the start, so that whatever is printed next replaces the line.
  if (process.stderr.isTTY) process.stderr.write(`\u001B[2K${line}\r`);
}

function conclusion({ fitness, start }: Evolution, { bot, onFitness, onTrained, proof, score }: Evolved): string[] {
  const tree = `a tree of ${plural(sizeOf(bot), "node")}`;
  const deciding = fitness.weights ? [onFitness] : onTrained.filter(({ metric }) => metric === "win");
  const isWorse = deciding.some(({ difference, significant }) => significant && difference < 0);
  const found = (reason: string | false | undefined): string =>
    reason
      ? `Evolution found ${tree} that is better than ${start.name}: it ${reason}.`
      : `Evolution found no tree that is detectably better than ${start.name}. Its best was ${tree}${isWorse ? ", which does worse" : ""}.`;
  const wins = `On fresh seeds, ${describeWinRates(onTrained[0]!.pairing)}.`;
  if (!fitness.weights)
    return [wins, found(proof && (proof.metric === "win" ? "wins more often" : "earns more reward"))];
  const { difference, high, low, significant } = onFitness;
  const [change, range] = estimateWords(difference, low, high);
  return [
    wins,
    `By your fitness it scores ${figure(score.after, 3)} against ${figure(score.before, 3)}: a difference of ${change} (95% interval ${range}).`,
    found(significant && difference > 0 && "scores more"),
  ];
}

function frontTable({ front }: Evolved): string[] {
  const lines = front
    .map(pointOf)
    .map((point) => [
      String(point.nodes),
      percent(point.win_rate, 1),
      `${percent(point.win_low, 1)} to ${percent(point.win_high, 1)}`,
    ]);
  return lines.length > 0 ? table([["Nodes", "Wins", "95% interval"], ...lines], 0) : [];
}
