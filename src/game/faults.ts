import { InputError } from "../base/diagnostic.ts";
import { GameError, HarnessError } from "../base/errors.ts";
import type { Game } from "./contract.ts";

export const BUNDLE_NAME = "bundle.js";

/** The user's own files and lines in a stack trace, innermost first. */
export function placesIn(stack: unknown, { lines }: { readonly lines: readonly string[] }): string[] {
  const frames = typeof stack === "string" ? [...stack.slice(0, 5000).matchAll(/bundle\.js:(\d+)/g)] : [];
  return frames.map(([, line]) => lines[Number(line) - 1] ?? "").filter(Boolean);
}

/** Runs code that calls a game. What a user's game throws becomes a `GameError`, at the game's own file and line. */
export function blamingGame<Value>({ code }: Pick<Game, "code">, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof GameError && code) throw new GameError(`${code.file}: ${error.reason}`);
    if (!code || error instanceof InputError || error instanceof HarnessError) throw error;
    throw new GameError(`${placesIn((error as Error)?.stack, code)[0] ?? code.file}: ${String(error)}`);
  }
}
