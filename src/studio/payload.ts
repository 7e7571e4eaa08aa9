import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";
import type { Game, GameCode } from "../game/contract.ts";
import { gameIn } from "../game/declaration.ts";
import { BUNDLE_NAME } from "../game/faults.ts";

/** The id of the element in which a page carries its data. */
export const PAYLOAD_ID = "payload";

/** Data as base64, which is small, and holds nothing that HTML could read as markup. */
export function pack(data: unknown): string {
  return btoa(strFromU8(gzipSync(strToU8(JSON.stringify(data)), { mtime: 0 }), true));
}

export interface Payload<Data> {
  readonly data: Data;
  /** Missing for the built-in game. */
  readonly gameCode: GameCode | undefined;
}

/** A script that runs a user's game, and leaves what it exports where `gameOfPage` looks. Its lines keep their numbers. */
export function gameScript({ code }: GameCode): string {
  return `{ const module = (globalThis.btlabGame = { exports: {} }); (() => { ${code}\n})(); }\n//# sourceURL=${BUNDLE_NAME}\n`;
}

/** The user's game, if its script has been run in this page or thread. */
export function gameOfPage({ gameCode }: Omit<Payload<unknown>, "data">, builtIn: Game): Game {
  return gameCode
    ? gameIn((globalThis as unknown as { btlabGame: { exports: object } }).btlabGame.exports, gameCode)
    : builtIn;
}

export function unpack<Data>(): Payload<Data> {
  const text = document.getElementById(PAYLOAD_ID)!.textContent;
  return JSON.parse(strFromU8(gunzipSync(strToU8(atob(text), true)))) as Payload<Data>;
}

export function unpackPayload<Data>(builtIn: Game): { data: Data; game: Game } {
  const { data, gameCode } = unpack<Data>();
  if (gameCode)
    document.head.append(Object.assign(document.createElement("script"), { textContent: gameScript(gameCode) }));
  return { data, game: gameOfPage({ gameCode }, builtIn) };
}
