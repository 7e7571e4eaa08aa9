import { existsSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { Document, isMap, isSeq } from "yaml";
import type { Scenario } from "../../analysis/explore/counterexample.ts";
import { InputError } from "../../base/diagnostic.ts";
import { MAX_FILE_BYTES } from "../../base/text.ts";
import { isFolder, readText } from "../../files/read-file.ts";
import { writeWhole } from "../../files/whole-file.ts";
import type { Game } from "../../game/contract.ts";
import type { Subject } from "../../load/subject.ts";
import { shortenLetters, shortenLines } from "./repeats.ts";
import { MAX_SPEC_TICKS } from "./schema.ts";
import { trace } from "./trace.ts";

export interface SpecPlan {
  readonly game: Game;
  readonly subject: Subject;
  readonly subtree: string | undefined;
  readonly cases: readonly (Scenario & { readonly name: string })[];
}

/** Returns where it was saved. A file that holds anything but the same command's earlier work is refused. */
export function saveSpec(path: string, command: "pin" | "diff", plan: SpecPlan): string {
  const mark = `# Written by btlab ${command}, which replaces this file. Keep cases of your own in another.\n`;
  if (existsSync(path) && !readText(path, Infinity).replaceAll("\r", "").startsWith(mark))
    throw new InputError(
      `this file was not written by btlab ${command}, so it is left as it is. Give --out another name.`,
      path,
    );
  const text = mark + printSpec(path, plan);
  if (text.length > MAX_FILE_BYTES)
    throw new InputError(
      `the spec would be over the limit of ${MAX_FILE_BYTES / 1024} KiB. Take one subtree at a time, with --subtree.`,
      path,
    );
  return writeWhole(path, text);
}

/** The text of a spec to be saved at `path`. Its traces come from the real engine, and not from the explorer. */
export function printSpec(path: string, { game, subject, subtree, cases }: SpecPlan): string {
  const fromSpec = (file: string): string => relative(dirname(path), file).replaceAll(sep, "/");
  const document = new Document({
    game: game.code && fromSpec(game.code.file),
    [subject.key]: existsSync(subject.name) && !isFolder(subject.name) ? fromSpec(subject.name) : subject.name,
    subtree,
    exact: true,
    cases: cases.map(({ name, script, draws, ticks }) => {
      if (ticks > MAX_SPEC_TICKS)
        throw new InputError(`a case would take ${ticks} ticks, and the limit is ${MAX_SPEC_TICKS}.`, path);
      const traced = trace(subject, { script, draws, seed: 0, exact: true }, 1 / game.ticksPerSecond);
      const letters = Object.entries(script).map(([leaf, all]) => [leaf, shortenLetters(all)]);
      return {
        name,
        ...(letters.length > 0 && { script: Object.fromEntries(letters) }),
        ...(draws.length > 0 && { draws }),
        expect: shortenLines(Array.from({ length: ticks }, () => traced.next().value.line)),
      };
    }),
  });
  const list = document.get("cases");
  for (const specCase of isSeq(list) ? list.items.filter(isMap) : []) {
    specCase.spaceBefore = specCase !== (list as { items: unknown[] }).items[0];
    for (const part of [specCase.get("script"), specCase.get("draws")])
      if (isMap(part) || isSeq(part)) part.flow = true;
  }
  return document.toString({ lineWidth: 0 });
}
