// Turns a recording of an agent into the cases of a spec.
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { InputError } from "../../base/diagnostic.ts";
import type { Game } from "../../game/contract.ts";
import type { OpenedRecording } from "../../language/read-recording.ts";
import { exploreOptionsOf, type Subject } from "../../load/subject.ts";
import { descendants } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { eventOf, type RecordedPart } from "../../tree/recording.ts";
import { LETTERS, type Status } from "../../tree/status.ts";
import { isOwn } from "../../tree/tree-data.ts";
import { MAX_SPEC_TICKS } from "./schema.ts";
import { CannotTick } from "./script.ts";
import { trace } from "./trace.ts";
import type { PlannedCase } from "./write-spec.ts";

/** Each case gives, on `subject`, the very ticks that were recorded. It has no more keys than it needs for that. */
export function recordedCases(game: Game, recording: OpenedRecording, subject: Subject): PlannedCase[] {
  const { root, vocabulary } = recording.tree;
  const [nodes, signatures] = [descendants(root), signaturesOf(root, vocabulary)];
  const { tickSeconds } = exploreOptionsOf(game, subject);
  const isHosts = ({ type }: ExpandedNode): boolean => isOwn(vocabulary.get(type));
  const readsBlackboard = ({ type }: ExpandedNode): boolean =>
    Object.values(vocabulary.get(type).options).some((option) => option.type === "name" && option.of === "key to read");

  function tickOf(pattern: readonly number[]): { line: string; results: [ExpandedNode, string][] } | undefined {
    const events = pattern.map(eventOf).map(({ index, what }) => ({ node: nodes[index]!, what }));
    if (events.at(-1)!.what === "unfinished") return undefined;
    const ofLeaves = events.filter(({ node }) => signatures.has(node));
    const words = ofLeaves.map(({ node, what }) =>
      what === "halted" ? `halt:${signatures.get(node)}` : `${signatures.get(node)}:${LETTERS[what as Status]}`,
    );
    return {
      line: [...words, "=>", LETTERS[events.at(-1)!.what as Status]].join(" "),
      results: ofLeaves.flatMap(({ node, what }) => (what === "halted" ? [] : [[node, LETTERS[what as Status]]])),
    };
  }

  function caseOf(parts: readonly RecordedPart[]): PlannedCase[] {
    const ticks = parts.flatMap(({ patterns, ticks: own }) => {
      const known = patterns.map(tickOf);
      return own.flatMap((pattern) => known[pattern] ?? []);
    });
    if (ticks.length === 0) return [];
    const { firstTick, from, isAfterBreak } = parts[0]!;

    function scriptOf(isScripted: (leaf: ExpandedNode) => boolean): Record<string, string> {
      const scripted = [...signatures].filter(([leaf]) => isScripted(leaf));
      // A leaf goes by its name if that is enough, so that its script still serves when its options change.
      const names = new Map(scripted.map(([, signature]) => [scriptKey(signature), signature]));
      const isAlone = (leaf: ExpandedNode): boolean =>
        scripted.every(([other, signature]) => other.type !== leaf.type || signature === signatures.get(leaf));
      const nameOf = new Map(
        scripted.map(([leaf, signature]) => [leaf, isAlone(leaf) ? leaf.type : names.get(scriptKey(signature))!]),
      );
      const script: Record<string, string> = Object.create(null);
      for (const { results } of ticks)
        for (const [leaf, letter] of results)
          if (nameOf.has(leaf)) script[nameOf.get(leaf)!] = (script[nameOf.get(leaf)!] ?? "") + letter;
      return { ...script };
    }

    function mismatchOf(planned: PlannedCase): string | undefined {
      const traced = trace(subject, { ...planned, seed: 0, exact: true }, tickSeconds);
      for (const [tick, { line }] of ticks.entries()) {
        try {
          const actual = traced.next().value.line;
          if (actual !== line)
            return `this tree does not do what was recorded. In tick ${firstTick + tick} it gives "${actual}", and the recording has "${line}".`;
        } catch (error) {
          if (!(error instanceof CannotTick)) throw error;
          return `this tree cannot play the recording: ${error.message.replace(/but has no script.*/, "which the recording does not have.")}`;
        }
      }
      return undefined;
    }

    let planned: PlannedCase = {
      name: `ticks ${firstTick} to ${firstTick + ticks.length - 1} of ${recording.name}`,
      ticks: ticks.length,
      // The game may write to the blackboard at any time, so at worst the leaves that read it are scripted too.
      script: scriptOf((leaf) => isHosts(leaf) || readsBlackboard(leaf)),
      draws: parts.flatMap(({ draws }) => draws),
      times: parts.flatMap(({ times }) => times).slice(0, ticks.length),
      from: firstTick > 0 || isAfterBreak ? from : undefined,
      throws: false,
    };
    const mismatch = mismatchOf(planned);
    if (mismatch) throw new InputError(mismatch, subject.name);
    for (const simpler of [{ from: undefined }, { script: scriptOf(isHosts) }, { times: undefined }])
      if (!mismatchOf({ ...planned, ...simpler })) planned = { ...planned, ...simpler };
    return [planned];
  }
  return stretchesOf(recording.parts).flatMap(caseOf);
}

/** The parts that follow one another with no break, as far as one case can hold them. */
function stretchesOf(parts: readonly RecordedPart[]): RecordedPart[][] {
  const stretches: RecordedPart[][] = [];
  let length = Infinity;
  for (const part of parts) {
    if (part.isAfterBreak || length + part.ticks.length > MAX_SPEC_TICKS) {
      stretches.push([]);
      length = 0;
    }
    stretches.at(-1)!.push(part);
    length += part.ticks.length;
  }
  return stretches;
}
