import { InputError } from "../../base/diagnostic.ts";
import { checkReplaceable } from "../../files/replaceable.ts";
import { writeWhole } from "../../files/whole-file.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import { type ConformFileOptions, openNodes } from "../../lab/conform/conform-file.ts";
import { conformSource, nodesIn } from "../../lab/conform/conform.ts";
import { casesJson } from "../../lab/conform/export-cases.ts";
import { findHandout } from "../../load/handout-folder.ts";
import { EXIT } from "../exit.ts";
import { printParagraphs } from "../print.ts";

export default async function conform(
  file: string | undefined,
  flags: ConformFileOptions & { out?: string },
): Promise<void> {
  if ((file ?? flags.out) === undefined)
    throw new InputError("name a module of nodes, or give --out to write the cases.");
  checkReplaceable(flags.out, "conformance cases");
  const source = file === undefined ? undefined : await openNodes(file, flags);
  const result = source && (await conformSource(source, { ...flags, required: findHandout([file!])?.nodes }));
  if (result?.nodes.length === 0) throw new InputError(result.lines.join(" "), file);
  const saved = flags.out && writeWhole(flags.out, casesJson(source ? nodesIn(source) : REPLACEABLE_NODES, flags.seed));
  printParagraphs(result?.lines ?? [], saved ? [`Written: ${saved}`] : []);
  if (result && !result.agrees) process.exitCode = EXIT.didNotHold;
}
