import { diff as diffFiles, type ProofOptions } from "../../lab/diff.ts";
import { type GameFlags, gameOf } from "../game-flag.ts";
import { printProof } from "../print-proof.ts";

export default async function diff(before: string, after: string, flags: GameFlags & ProofOptions): Promise<void> {
  printProof(await diffFiles(await gameOf(flags, [before, after]), [before, after], flags));
}
