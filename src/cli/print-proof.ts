import type { Proof } from "../lab/diff.ts";
import { EXIT } from "./exit.ts";
import { printParagraphs } from "./print.ts";

const EXITS = { proved: EXIT.done, refuted: EXIT.didNotHold, undecided: EXIT.undecided };

export function printProof({ lines, saved, verdict }: Proof): void {
  printParagraphs(lines, saved ? [`Written: ${saved}`] : []);
  process.exitCode = EXITS[verdict];
}
