import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { slug } from "../../base/wording.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { mainLevelsOf } from "../../game/level.ts";
import { explain, recordReplay } from "../../game/replay.ts";
import { loadBot } from "../../load/load-bots.ts";
import { withRecording } from "../../run/with-recording.ts";
import { replayPage } from "../../studio/server/app-page.tsx";
import { type GameFlags, gameOf } from "../game-flag.ts";
import { applyParams, levelsFor, type ParamFlags } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { withRunner } from "../with-runner.ts";

interface Flags extends ParamFlags, GameFlags {
  readonly level?: string;
  readonly seed: number;
  readonly out?: string;
}

export default async function replay(reference: string, flags: Flags): Promise<void> {
  const game = await gameOf(flags);
  const bot = applyParams([await loadBot(game, reference)], flags)[0]!;
  const [level, ...others] = await levelsFor(
    game,
    flags.level === undefined ? mainLevelsOf(game).slice(0, 1) : [flags.level],
    flags,
  );
  if (!level || others.length > 0)
    throw new InputError(
      "a replay is of one level. Give --level just one, and name its tier if it has several, as in dodge-3 or mine.yaml:3.",
    );
  const request = { bot, level, seed: flags.seed };
  const replayRequest = bot.script
    ? await withRunner({ workers: 1 }, game, (runner) => withRecording(request, runner))
    : request;
  const target = flags.out ?? join("results", `${slug(bot.name)}-${slug(level.name)}-${flags.seed}.html`);
  printParagraphs(explain(recordReplay(replayRequest)), [
    `Open ${writeWhole(target, replayPage(replayRequest), { overwrite: flags.out !== undefined })} to watch it.`,
  ]);
}
