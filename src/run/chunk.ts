import { InputError } from "../base/diagnostic.ts";
import type { Bot } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import { enemySideOf } from "../game/enemy-side.ts";
import type { Request } from "../game/play.ts";

/** How a thread finds a game: a built-in one by its name, and any other by its code. */
export type GameId = Pick<Game, "name" | "code">;

/** Episodes that one thread plays in turn. It is plain data, with each bot and level written once. */
export interface Chunk {
  readonly bots: readonly (Omit<Bot, "game"> & { readonly game: GameId; readonly isEnemy: boolean })[];
  readonly levels: readonly Level[];
  readonly requests: readonly (Omit<Request, "bot" | "level"> & { readonly bot: number; readonly level: number })[];
  /** No episode is started once the chunk has used this much processor time. */
  readonly cpuLimitSeconds?: number;
}

export function chunkOf(requests: readonly Request[], cpuLimitSeconds?: number): Chunk {
  const bots = [...new Set(requests.map(({ bot }) => bot))];
  const levels = [...new Set(requests.map(({ level }) => level))];
  const local = bots.find(({ script }) => script?.runHere);
  if (local)
    throw new InputError(
      "its own leaves are this program's, so no other thread can run them. Use play, or load it from a file.",
      local.name,
    );
  return {
    bots: bots.map((bot) => ({
      ...bot,
      game: { name: bot.game.name, code: bot.game.code },
      isEnemy: bot.game.playerSide !== undefined,
    })),
    levels,
    requests: requests.map((request) => ({
      ...request,
      bot: bots.indexOf(request.bot),
      level: levels.indexOf(request.level),
    })),
    cpuLimitSeconds,
  };
}

export function requestsIn({ levels, requests, ...chunk }: Chunk, findGame: (id: GameId) => Game): Request[] {
  const bots = chunk.bots.map(({ game, isEnemy, ...bot }) => ({
    ...bot,
    game: isEnemy ? enemySideOf(findGame(game)) : findGame(game),
  }));
  return requests.map((request) => ({ ...request, bot: bots[request.bot]!, level: levels[request.level]! }));
}

export function withGame(chunk: Chunk, { name, code }: GameId): Chunk {
  return { ...chunk, bots: chunk.bots.map((bot) => ({ ...bot, game: { name, code } })) };
}
