import { join } from "node:path";
import { table } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import { profile as playTrials, PROFILE_PAGE } from "../../lab/profile/profile.ts";
import { describeWeakest, scoreCells, sideBySide } from "../../lab/profile/wording.ts";
import type { BatchFlags } from "../options.ts";
import { levelParamsOf } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { measuredBots, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";

export default async function profile(references: string[], flags: BatchFlags): Promise<void> {
  const stage = await stageOf(references, flags);
  const { game, seating } = stage;
  const load = (): Promise<Bot[]> => measuredBots(stage, flags);
  const { bots, errors, savedIn } = await withRunner(
    flags,
    game,
    (runner, loaded) => playTrials(loaded, seating, runner, { ...flags, levelParams: levelParamsOf(flags) }),
    { load },
  );
  printParagraphs(
    errors,
    ...sideBySide(bots).map((group) => table(scoreCells(group), 1)),
    ["A score is the mean win rate over a trial's tiers, with its 95% interval."],
    bots.map(describeWeakest),
    [`Open ${join(savedIn, PROFILE_PAGE)} for the chart, and for a hint and a replay on each skill that loses.`],
  );
}
