import { InputError } from "../base/diagnostic.ts";
import { mapValues } from "../base/map-values.ts";
import { type BotData, botFromData, botToData } from "../game/bot.ts";
import type { Game, Level } from "../game/contract.ts";
import type { Request } from "../game/play.ts";

/** How a thread finds a game: a built-in one by its name, and any other by its code. */
export type GameId = Pick<Game, "name" | "code">;

/** Episodes that one thread plays in turn. It is plain data, with each bot and level written once. */
export interface Chunk {
  readonly bots: readonly (BotData & { readonly game: GameId })[];
  readonly levels: readonly Level[];
  readonly requests: readonly (Omit<Request, "lineup" | "level"> & {
    readonly lineup: Readonly<Record<string, number>>;
    readonly level: number;
  })[];
  /** No episode is started once the chunk has used this much processor time. */
  readonly cpuLimitSeconds?: number;
}

export function chunkOf(requests: readonly Request[], cpuLimitSeconds?: number): Chunk {
  const bots = [...new Set(requests.flatMap(({ lineup }) => Object.values(lineup)))];
  const levels = [...new Set(requests.map(({ level }) => level))];
  const local = bots.find(({ script }) => script?.runHere);
  if (local)
    throw new InputError(
      "its own leaves are this program's, so no other thread can run them. Use play, or load it from a file.",
      local.name,
    );
  return {
    bots: bots.map((bot) => ({ ...botToData(bot), game: { name: bot.game.name, code: bot.game.code } })),
    levels,
    requests: requests.map((request) => ({
      ...request,
      lineup: mapValues(request.lineup, (bot) => bots.indexOf(bot)),
      level: levels.indexOf(request.level),
    })),
    cpuLimitSeconds,
  };
}

export function requestsIn({ levels, requests, ...chunk }: Chunk, findGame: (id: GameId) => Game): Request[] {
  const bots = chunk.bots.map(({ game, ...bot }) => botFromData(findGame(game), bot));
  return requests.map((request) => ({
    ...request,
    lineup: mapValues(request.lineup, (index) => bots[index]!),
    level: levels[request.level]!,
  }));
}

export function withGame(chunk: Chunk, { name, code }: GameId): Chunk {
  return { ...chunk, bots: chunk.bots.map((bot) => ({ ...bot, game: { name, code } })) };
}
