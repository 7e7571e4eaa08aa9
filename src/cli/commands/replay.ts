import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { slug } from "../../base/wording.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { playersPartOf } from "../../game/enemy-side.ts";
import { explain, recordReplay } from "../../game/replay.ts";
import { ticksCsv } from "../../lab/tick-table.ts";
import { loadBot } from "../../load/load-bots.ts";
import { withRecording } from "../../run/with-recording.ts";
import { replayPage } from "../../studio/server/app-page.tsx";
import { applyParams } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { type StageFlags, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";

interface Flags extends StageFlags {
  readonly level?: string;
  readonly seed: number;
  readonly out?: string;
}

export default async function replay(reference: string | undefined, flags: Flags): Promise<void> {
  const stage = await stageOf(
    [reference ?? []].flat(),
    { ...flags, levels: flags.level === undefined ? undefined : [flags.level] },
    "first",
  );
  const bot = applyParams([await loadBot(stage.game, stage.needed()[0])], flags)[0]!;
  const [level, ...others] = await stage.levels();
  if (!level || (others.length > 0 && (flags.level ?? flags.against) !== undefined))
    throw new InputError(
      "a replay is of one level, with one bot. Give --level just one, and name its tier if it has several, as in dodge-3 or mine.yaml:3.",
    );
  const request = { bot, level, seed: flags.seed };
  const replayRequest = playersPartOf(request).bot.script
    ? await withRunner({ workers: 1 }, stage.game, (runner) => withRecording(request, runner))
    : request;
  const target = flags.out ?? join("results", `${slug(bot.name)}-${slug(level.name)}-${flags.seed}.html`);
  const recorded = recordReplay(replayRequest);
  const isTable = /\.csv$/i.test(target);
  checkReplaceable(flags.out, isTable ? "a table of ticks" : "a replay");
  const saved = writeWhole(target, isTable ? ticksCsv(recorded) : replayPage(replayRequest), {
    overwrite: flags.out !== undefined,
  });
  printParagraphs(explain(recorded), [isTable ? `Written: ${saved}` : `Open ${saved} to watch it.`]);
}
