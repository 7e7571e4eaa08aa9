import { join } from "node:path";
import { loadBot } from "../../batch/load-bots.ts";
import { loadLevels } from "../../batch/load-levels.ts";
import { writeWhole } from "../../batch/whole-file.ts";
import { InputError } from "../../formats/diagnostic.ts";
import { slug } from "../../formats/wording.ts";
import type { Request } from "../../game/play.ts";
import { replayPage } from "../../pages/app-page.tsx";
import type { Recording } from "../../game/recording.ts";
import { explain } from "../../web/explain.ts";
import { shoot } from "../../web/film.ts";
import { applyParams, type ParamFlags } from "../params.ts";
import { printParagraphs } from "../print.ts";
import { withRunner } from "../with-runner.ts";

interface Flags extends ParamFlags {
  readonly level: string;
  readonly seed: number;
  readonly out?: string;
}

export default async function replay(reference: string, flags: Flags): Promise<void> {
  const bot = applyParams([await loadBot(reference)], flags)[0]!;
  const [level, ...others] = await loadLevels([flags.level]);
  if (!level || others.length > 0) throw new InputError("a replay is of one level. Give --level just one.");
  const request = { bot, level, seed: flags.seed };
  const showing = { ...request, recording: bot.script && (await record(request)) };
  const target = flags.out ?? join("results", `${slug(bot.name)}-${slug(level.name)}-${flags.seed}.html`);
  printParagraphs(explain(shoot(showing)), [
    `Open ${writeWhole(target, replayPage(showing), { overwrite: flags.out !== undefined })} to watch it.`,
  ]);
}

async function record(request: Request): Promise<Recording> {
  const [result] = await withRunner({ workers: 1 }, (runner) =>
    runner.playAll([{ ...request, observe: { recording: true } }]),
  );
  return result!.recording!;
}
