import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isSeq } from "yaml";
import type { Scenario } from "../../analysis/explore/counterexample.ts";
import { programOf } from "../../analysis/explore/machines.ts";
import { Keys } from "../../analysis/explore/xml/keys.ts";
import { InputError } from "../../base/diagnostic.ts";
import { MAX_SPEC_BYTES } from "../../base/text.ts";
import type { Writes } from "../../cpp/run.ts";
import { isFolder, readText } from "../../files/read-file.ts";
import { writeWhole } from "../../files/whole-file.ts";
import type { Game } from "../../game/contract.ts";
import { exploreOptionsOf, partOf, type Subject } from "../../load/subject.ts";
import { setupIn } from "../../load/tree-setup.ts";
import { shortenLetters, shortenLines } from "./repeats.ts";
import { MAX_SPEC_TICKS } from "./schema.ts";
import { keyOf } from "../../cpp/value.ts";
import { CannotTick, LibraryThrows, type Scripting, type TracedTick } from "./script.ts";
import { trace } from "./trace.ts";

export interface SpecPlan {
  readonly game: Game;
  readonly subject: Subject;
  readonly subtree: string | undefined;
  readonly cases: readonly PlannedCase[];
}

/** `subtree` is set if the cases are of several. */
export type PlannedCase = Scenario &
  Pick<Scripting, "from" | "times"> & { readonly name: string; readonly subtree?: string };

/** Returns where it was saved. A file that holds anything but the same command's earlier work is refused. */
export function saveSpec(path: string, command: "pin" | "diff" | "replay", plan: SpecPlan): string {
  const mark = `# Written by btlab ${command}, which replaces this file. Keep cases of your own in another.\n`;
  if (existsSync(path) && !readText(path, Infinity).replaceAll("\r", "").startsWith(mark))
    throw new InputError(
      `this file was not written by btlab ${command}, so it is left as it is. Give --out another name.`,
      path,
    );
  const text = mark + printSpec(path, plan);
  if (text.length > MAX_SPEC_BYTES)
    throw new InputError(
      `the spec would be over the limit of ${MAX_SPEC_BYTES >> 20} MiB. Take one subtree at a time, with --subtree.`,
      path,
    );
  return writeWhole(path, text);
}

/** The text of a spec to be saved at `path`. Its traces come from ticking the tree, and not from the explorer. */
export function printSpec(path: string, { game, subject, subtree, cases }: SpecPlan): string {
  const fromSpec = (file: string): string => relative(dirname(path), file).replaceAll(sep, "/");
  const setup = setupIn(subject.setup ?? {});
  const document = new Document(
    {
      game: game.code && fromSpec(game.code.file),
      [subject.key]: subject.hasNoFile
        ? undefined
        : existsSync(subject.name) && !isFolder(subject.name)
          ? fromSpec(subject.name)
          : subject.name,
      subtree,
      ...setupIn({ ...setup, include: setup.include?.map(fromSpec), nodes: setup.nodes && fromSpec(setup.nodes) }),
      exact: true,
      cases: cases.map(({ name, subtree: own, ...scenario }) => {
        const { draws, from, times, inputs = new Map(), outputs = new Map(), script, ticks } = scenario;
        if (ticks > MAX_SPEC_TICKS)
          throw new InputError(`a case would take ${ticks} ticks, and the limit is ${MAX_SPEC_TICKS}.`, path);
        const letters = Object.entries(script).map(([leaf, all]) => [leaf, shortenLetters(all)]);
        const written = Array.from(outputs as Map<string, Writes>, ([leaf, writes]) => [leaf, numbered(writes)]);
        return {
          name,
          subtree: own,
          ...(letters.length > 0 && { script: Object.fromEntries(letters) }),
          ...(draws.length > 0 && { draws }),
          from,
          times,
          inputs: numbered(inputs),
          ...(written.length > 0 && { outputs: Object.fromEntries(written) }),
          ...expectationOf(game, own === undefined ? subject : partOf(subject, own), scenario),
        };
      }),
    },
    { aliasDuplicateObjects: false },
  );
  const list = document.get("cases");
  for (const specCase of isSeq(list) ? list.items.filter(isMap) : []) {
    specCase.spaceBefore = specCase !== (list as { items: unknown[] }).items[0];
    for (const part of ["script", "draws", "from", "times", "inputs", "outputs", "blackboard"].map((key) =>
      specCase.get(key),
    ))
      if (isMap(part) || isSeq(part)) part.flow = true;
  }
  return document.toString({ lineWidth: 0 });
}

/** The keys of a case that say what a tree does in a scenario. The blackboard is given after each tick in which the tree changed it. */
function expectationOf(game: Game, subject: Subject, scenario: Scenario): object {
  const { actions, tickSeconds } = exploreOptionsOf(game, subject);
  const traced = trace(subject, { ...scenario, actions, seed: 0, exact: true }, tickSeconds);
  const writes = subject.dialect && new Keys([programOf(subject)!]).written.size > 0;
  const lines: string[] = [];
  const blackboard = new Map<number, NonNullable<TracedTick["blackboard"]>>();
  let [last, thrown] = ["{}", {}];
  try {
    while (lines.length < scenario.ticks) {
      const { line, blackboard: entries } = traced.next().value;
      lines.push(line);
      if (writes && last !== (last = keyOf(entries))) blackboard.set(lines.length, entries!);
    }
  } catch (error) {
    if (!(error instanceof LibraryThrows)) throw error;
    thrown = { throws: error.message, beforeThrow: error.before };
  }
  return { expect: shortenLines(lines), ...(blackboard.size > 0 && { blackboard }), ...thrown };
}

/** A list if that is short, and otherwise a map from the numbers. */
function numbered(writes: Writes): unknown {
  const given = [...writes].filter(([, values]) => Object.keys(values).length > 0).sort(([a], [b]) => a - b);
  const length = given.at(-1)?.[0] ?? 0;
  if (length === 0) return undefined;
  return length > 2 * given.length + 2
    ? new Map(given)
    : Array.from({ length }, (_, index) => writes.get(index + 1) ?? {});
}

/** Whether these trees all give the same trace in each of the scenarios. */
export function playsAlike(game: Game, subjects: readonly Subject[], scenarios: readonly Scenario[]): boolean {
  function traceOf(subject: Subject, scenario: Scenario): unknown {
    try {
      return expectationOf(game, subject, scenario);
    } catch (error) {
      if (!(error instanceof CannotTick)) throw error;
      return undefined;
    }
  }
  const [first, ...others] = subjects;
  return others.every((other) =>
    scenarios.every((one) => isDeepStrictEqual(traceOf(first!, one), traceOf(other, one))),
  );
}
