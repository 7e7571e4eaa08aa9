import { plural, shorten, table } from "../../base/wording.ts";
import { isGradedFolder } from "../../grading/history/manifest.ts";
import { rememberedRubric } from "../../grading/history/remembered-rubric.ts";
import type { NameOf } from "../../grading/tournament/pseudonyms.ts";
import { describeWinner, sidesOf, standingCells } from "../../grading/tournament/standings.ts";
import { tournament as play, type TournamentOptions } from "../../grading/tournament/tournament.ts";
import { findHandout } from "../../load/handout-folder.ts";
import { EXIT } from "../exit.ts";
import { gameChoiceOf, type GameFlags } from "../game-flag.ts";
import { levelParamsOf, type ParamFlags } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { type RunnerFlags, withRunner } from "../with-runner.ts";

type Flags = RunnerFlags & GameFlags & ParamFlags & TournamentOptions & { readonly enemy?: string };

const MAX_LISTED = 10;

export default async function tournament(entries: string[], flags: Flags): Promise<void> {
  // An entry may be a handout, and must have no say in what is played.
  const [choice, handout] = [await gameChoiceOf(flags, []), findHandout([])];
  const graded = choice.chosen ? undefined : entries.find(isGradedFolder);
  const game = graded ? (await rememberedRubric(graded, choice)).rubric.role.game : (choice.chosen ?? choice.fallback);
  const options = {
    ...flags,
    entries,
    levels: flags.levels ?? handout?.levels,
    place: flags.enemy ?? handout?.seat?.[0],
    levelParams: levelParamsOf(flags),
  };
  const results = await withRunner(flags, game, (runner) => play(game, options, runner));
  const { broken, page, table: ratings } = results;
  const realName: NameOf = ({ name }) => name;
  printParagraphs(
    ...sidesOf(results).map(([side, standings]) => [
      describeWinner(standings, side, realName),
      ...table(standingCells(standings, side, realName).slice(0, MAX_LISTED + 1), 3),
    ]),
    broken.length > 0
      ? [
          `${plural(broken.length, "entry", "entries")} could not play:`,
          ...broken
            .slice(0, MAX_LISTED)
            .map(({ name, reason, role }) => `  ${name}${role ? `'s ${role.noun}` : ""}: ${shorten(reason, 150)}`),
        ]
      : [],
    [`The page for the class is ${page}`, `Everyone's name and rating is in ${ratings}, which is for you alone.`],
  );
  if (broken.some(({ isGameFault }) => isGameFault)) process.exitCode = EXIT.badInput;
}
