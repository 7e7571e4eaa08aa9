import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { listSome, slug } from "../../base/wording.ts";
import { YAML_FILE } from "../../files/references.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { briefOf } from "../../game/level.ts";
import { hasScripts } from "../../game/lineup.ts";
import { requestFor } from "../../game/matchup.ts";
import { explain, recordReplay } from "../../game/replay.ts";
import { isNpcSeat } from "../../game/role.ts";
import { ticksCsv } from "../../lab/tick-table.ts";
import { recordingIn } from "../../load/recording-file.ts";
import { withRecording } from "../../run/with-recording.ts";
import { ownSeatPage, replayPage } from "../../studio/server/app-page.tsx";
import { printParagraphs } from "../print.ts";
import { onlyBot, type StageFlags, stageOf } from "../stage.ts";
import { withRunner } from "../with-runner.ts";
import type { RecordingFlags } from "./replay-recording.ts";

interface Flags extends StageFlags, RecordingFlags {
  readonly level?: string;
  readonly seed: number;
  readonly hideOthers?: boolean;
}

export default async function replay(reference: string | undefined, flags: Flags): Promise<void> {
  const data = reference === undefined ? undefined : recordingIn(reference);
  if (data) return (await import("./replay-recording.ts")).replayRecording(reference!, data, flags);
  if (flags.tree !== undefined || YAML_FILE.test(flags.out ?? ""))
    throw new InputError("only a recording from a game's Recorder can be written as a spec.");
  const stage = await stageOf(
    reference,
    { ...flags, levels: flags.level === undefined ? undefined : [flags.level] },
    "first",
  );
  const bot = await onlyBot(stage, flags);
  const matchups = await stage.matchups();
  const [matchup] = matchups;
  if (!matchup || (matchups.length > 1 && (flags.level ?? flags.against) !== undefined)) {
    const names = matchups.map(({ name }) => name);
    throw new InputError(
      `a replay is of one level, with one opponent, and this names ${listSome(names, 4) || "none"}. Choose one. A tier of a file is named as in mine.yaml:3.`,
    );
  }
  const plain = requestFor(bot, matchup.roundsOf(flags.seed)[0]!);
  const request = hasScripts(plain.lineup)
    ? await withRunner({ workers: 1 }, stage.game, (runner) => withRecording(plain, runner))
    : plain;
  const recorded = recordReplay(request);
  const target = flags.out ?? join("results", `${slug(bot.name)}-${slug(matchup.name)}-${flags.seed}.html`);
  const isTable = /\.csv$/i.test(target);
  checkReplaceable(flags.out, isTable ? "a table of ticks" : "a replay");
  const saved = writeWhole(
    target,
    isTable ? ticksCsv(recorded) : flags.hideOthers ? ownSeatPage(recorded) : replayPage(request),
    {
      overwrite: flags.out !== undefined,
    },
  );
  const isHintDue = !recorded.row.win && recorded.level.hint && !isNpcSeat(bot.game, recorded.seat);
  printParagraphs(explain(recorded), isHintDue ? briefOf(recorded.level) : [], [
    isTable ? `Written: ${saved}` : `Open ${saved} to watch it.`,
  ]);
}
