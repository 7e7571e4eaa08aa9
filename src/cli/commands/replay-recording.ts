import { join } from "node:path";
import { InputError } from "../../base/diagnostic.ts";
import { plural, slug } from "../../base/wording.ts";
import { YAML_FILE } from "../../files/references.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { shooter } from "../../games/shooter/shooter.ts";
import { describeRecording, type OpenedRecording, readRecording } from "../../language/read-recording.ts";
import { openSubject } from "../../load/subject.ts";
import { recordingPage } from "../../studio/server/app-page.tsx";
import { printParagraphs } from "../print.ts";

export interface RecordingFlags {
  readonly out?: string;
  readonly tree?: string;
  readonly trusted?: boolean;
}

/** `btlab replay` of what a game's `Recorder` saved. */
export async function replayRecording(file: string, data: unknown, flags: RecordingFlags): Promise<void> {
  const { out } = flags;
  const recording = readRecording(data, file);
  if (out !== undefined && YAML_FILE.test(out)) return writeSpec(file, recording, out, flags);
  if (out !== undefined && !/\.html$/i.test(out))
    throw new InputError("a recording is written as .html, or as a .yaml spec.");
  if (flags.tree !== undefined) throw new InputError("--tree names the tree of a spec, so it needs --out FILE.yaml.");
  checkReplaceable(out, "a replay");
  const target = out ?? join("results", `${slug(recording.name)}.html`);
  const saved = writeWhole(target, recordingPage(recording.name, data), { overwrite: out !== undefined });
  printParagraphs([describeRecording(recording)], [`Open ${saved} to watch it.`]);
}

async function writeSpec(
  file: string,
  recording: OpenedRecording,
  out: string,
  { tree, trusted }: RecordingFlags,
): Promise<void> {
  const { recordedCases } = await import("../../lab/spec/recorded-cases.ts");
  const { saveSpec } = await import("../../lab/spec/write-spec.ts");
  const subject = await openSubject(shooter, tree ?? file, { setup: { tickSeconds: recording.tickSeconds, trusted } });
  const cases = recordedCases(shooter, recording, subject);
  if (cases.length === 0) throw new InputError("no tick of this recording came to its end.", file);
  const saved = saveSpec(out, "replay", { game: shooter, subject, subtree: undefined, cases });
  printParagraphs(
    [describeRecording(recording)],
    [
      `Written: ${saved}, with ${plural(cases.length, "case")}.`,
      ...(tree === undefined
        ? [
            "It tests the recording's own copy of the tree. To test yours, write it with --tree FILE, or run it with --bot FILE.",
          ]
        : []),
    ],
  );
}
