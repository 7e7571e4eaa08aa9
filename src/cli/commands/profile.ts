import { join } from "node:path";
import { table } from "../../base/wording.ts";
import type { Bot } from "../../game/bot.ts";
import { profile as playTrials, PROFILE_PAGE } from "../../lab/profile/profile.ts";
import { describeWeakest, scoreCells, sideBySide } from "../../lab/profile/wording.ts";
import { loadBots } from "../../load/load-bots.ts";
import { gameOf } from "../game-flag.ts";
import type { BatchFlags } from "../options.ts";
import { applyParams, levelParamsOf } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { withRunner } from "../with-runner.ts";

export default async function profile(references: string[], flags: BatchFlags): Promise<void> {
  const game = await gameOf(flags, references);
  const load = async (): Promise<Bot[]> => applyParams(await loadBots(game, references), flags);
  const { bots, errors, savedIn } = await withRunner(
    flags,
    game,
    (runner, loaded) => playTrials(loaded, runner, { ...flags, levelParams: levelParamsOf(flags) }),
    { load },
  );
  printParagraphs(
    errors,
    ...sideBySide(bots).map((group) => table(scoreCells(group), 1)),
    ["A score is the mean win rate over a trial's tiers, with its 95% interval."],
    bots.map(describeWeakest),
    [`Open ${join(savedIn, PROFILE_PAGE)} for the chart, and to watch a loss.`],
  );
}
