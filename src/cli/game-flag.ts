import type { Game } from "../game/contract.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { type GameChoice, loadGame } from "../load/load-game.ts";

export interface GameFlags {
  readonly game?: string;
}

export async function gameOf({ game }: GameFlags): Promise<Game> {
  return game === undefined || game === shooter.name ? shooter : loadGame(game);
}

export async function gameChoiceOf(flags: GameFlags): Promise<GameChoice> {
  return { chosen: flags.game === undefined ? undefined : await gameOf(flags), fallback: shooter };
}
