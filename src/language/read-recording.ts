import * as z from "zod";
import { InputError } from "../base/diagnostic.ts";
import { figure, plural } from "../base/wording.ts";
import { descendants } from "../tree/document.ts";
import { eventOf, type Recording, RECORDING_FORMAT } from "../tree/recording.ts";
import type { Tree } from "../tree/tree.ts";
import { fileStem } from "./formats.ts";
import { describeIssue, readTreeData } from "./read-tree-data.ts";

export interface OpenedRecording extends Pick<Recording, "parts" | "tickSeconds"> {
  readonly name: string;
  readonly tree: Tree;
}

const count = z.int().min(0);
const progress = z.record(z.string().regex(/^\d+$/), z.unknown());

/** What `save()` returns. */
export const savedAgentSchema = z.looseObject({
  shape: z.number(),
  seconds: z.number(),
  random: z.number(),
  running: progress,
  kept: progress,
  blackboard: z.record(z.string(), z.unknown()),
});

const schema = z.object({
  format: z.literal(RECORDING_FORMAT),
  version: z.literal(1, "it is from a later btlab"),
  name: z.string().optional(),
  tickSeconds: z.number().positive().optional(),
  tree: z.unknown().optional(),
  parts: z.array(
    z.object({
      firstTick: count,
      isAfterBreak: z.boolean(),
      from: savedAgentSchema.optional(),
      patterns: z.array(z.array(count).min(1)),
      times: z.array(z.number()).min(1),
      ticks: z.array(count),
      draws: z.array(z.number()),
      writes: z.array(z.tuple([count, z.string(), z.union([z.boolean(), z.number(), z.string()])])),
    }),
  ),
});

export function readRecording(data: unknown, file: string): OpenedRecording {
  const { data: recording, error } = schema.safeParse(data);
  if (error) throw new InputError(`this recording cannot be read: ${describeIssue(error)}`, file);
  const { name = fileStem(file), parts, tickSeconds } = recording as Recording;
  if (parts.length === 0)
    throw new InputError("this recording has no ticks. Give the recorder to createAgent as its observer.", file);
  const tree = readTreeData(
    recording.tree,
    file,
    "a recording lacks its code. Name your tree's module, with --trusted.",
  );
  const { length } = descendants(tree.root);
  const damaged = parts.findIndex(
    ({ patterns, ticks, times }) =>
      ticks.length !== times.length ||
      ticks.some((pattern) => pattern >= patterns.length) ||
      patterns.some((events) => events.some((event) => eventOf(event).index >= length)),
  );
  if (damaged >= 0)
    throw new InputError(`this recording cannot be read: parts.${damaged} does not fit its tree.`, file);
  return { name, parts, tickSeconds, tree };
}

export function describeRecording({ name, parts }: OpenedRecording): string {
  const [first, last] = [parts[0]!, parts.at(-1)!];
  const count = last.firstTick + last.ticks.length - first.firstTick;
  const span = `from ${figure(first.times[0]!, 2)} s to ${figure(last.times.at(-1)!, 2)} s`;
  return `${name}: ${first.firstTick > 0 ? "the last " : ""}${plural(count, "tick")}, ${span}.`;
}
