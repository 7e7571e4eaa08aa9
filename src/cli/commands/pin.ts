import type { ProofOptions } from "../../lab/diff.ts";
import { pin as pinFile } from "../../lab/pin.ts";
import { fileStem } from "../../language/formats.ts";
import { type GameFlags, gameOf } from "../game-flag.ts";
import { printProof } from "../print-proof.ts";

export default async function pin(reference: string, flags: GameFlags & ProofOptions): Promise<void> {
  const { out = `${fileStem(reference)}.spec.yaml` } = flags;
  printProof(await pinFile(await gameOf(flags, [reference]), reference, { ...flags, out }));
}
