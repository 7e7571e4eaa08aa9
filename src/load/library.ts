import { join } from "node:path";
import type { Game } from "../game/contract.ts";

/** The path of something that comes with a game, if the game has files of its own. */
export function libraryPath({ library }: Game, name: string): string | undefined {
  return library && join(library.folder, name);
}
