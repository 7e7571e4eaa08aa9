// A game as its enemies see it. To the lab it is one more game, whose bots are enemies' trees and whose levels are duels.
import { InputError } from "../base/diagnostic.ts";
import { digest } from "../base/digest.ts";
import { memoize } from "../base/memoize.ts";
import { plainNode } from "../tree/document.ts";
import type { ExpandedNode } from "../tree/expand.ts";
import { type Bot, botHash, botOf, expandBot } from "./bot.ts";
import type { Game, Level } from "./contract.ts";
import type { Episode } from "./episode.ts";
import type { EnemyPlaces, Place } from "./extras.ts";
import { levelHashOf } from "./level.ts";
import type { Request } from "./play.ts";
import { lossWordOf, type Row } from "./row.ts";
import { scoredRow } from "./score.ts";

/** The key of the role that fills places. */
export const ENEMY = "enemy";

/** What a tree for this side is called, in sentences and as a key. */
export function sideNameOf({ playerSide }: Game): "bot" | typeof ENEMY {
  return playerSide ? ENEMY : "bot";
}
const DEFEAT = "defeat";

/** A level with one place left open, and the bot that plays it. It is plain data. */
export interface Duel extends Level, Place {
  readonly opponent: Omit<Bot, "game">;
}

export function enemyPlacesOf({ enemies, name, playerSide }: Game): EnemyPlaces {
  const places = playerSide?.enemies ?? enemies;
  if (!places) throw new InputError(`${name} has no enemies whose place a tree can take.`);
  return places;
}

export const enemySideOf = memoize((game: Game): Game => {
  const places = enemyPlacesOf(game);
  const side: Game<Duel> = {
    name: game.name,
    rulesVersion: game.rulesVersion,
    ticksPerSecond: game.ticksPerSecond,
    code: game.code,
    playerSide: game,
    roles: { [ENEMY]: { ...game.roles[ENEMY]!, lint: places.lint } },
    measures: places.measures,
    reward: places.reward,
    lossWord: DEFEAT,
    levels: {},
    start() {
      throw new Error("A duel is played as its opponent's episode.");
    },
    levelHash: memoize((duel: Duel) =>
      digest([levelHashOf(game, duel.level), duel.place, botHash(opponentIn(game, duel))]),
    ),
    evolution: { leavesFor: places.leavesFor && (([duel]) => places.leavesFor!(duel!)) },
  };
  return side;
});

/** The game whose levels are played. */
export function playerSideOf(game: Game): Game {
  return game.playerSide ?? game;
}

/** Holds a place open, and keeps the level's own tree out of handouts and pages. */
export function vacantTreeOf(game: Game): ExpandedNode {
  return expandBot(botOf(enemySideOf(game), plainNode("Failure")));
}

export function duelOf(opponent: Bot, { level, place }: Place): Duel {
  const { game, ...data } = opponent;
  return {
    name: `${level.name} against ${opponent.name}`,
    level: enemyPlacesOf(game).fill({ level, place }, vacantTreeOf(game)),
    place,
    opponent: data,
  };
}

const opponents = new WeakMap<Duel["opponent"], Bot>();

export function opponentIn(game: Game, { opponent }: Duel): Bot {
  if (!opponents.has(opponent)) opponents.set(opponent, { ...opponent, game: playerSideOf(game) });
  return opponents.get(opponent)!;
}

const filledLevelsOf = memoize((_enemy: Bot) => new WeakMap<Level, Level>());

/** The bot that moves the player, and the level that it meets. For a bot's request, those are the request's own. */
export function playersPartOf({ bot, level }: Pick<Request, "bot" | "level">): Pick<Request, "bot" | "level"> {
  if (!bot.game.playerSide) return { bot, level };
  const [duel, filled] = [level as Duel, filledLevelsOf(bot)];
  if (!filled.has(duel.level)) filled.set(duel.level, enemyPlacesOf(bot.game).fill(duel, expandBot(bot)));
  return { bot: opponentIn(bot.game, duel), level: filled.get(duel.level)! };
}

/** Running out of time is a win for neither side. */
export function enemysOutcome(game: Game, players: string): string {
  return players === "win" ? DEFEAT : players === lossWordOf(playerSideOf(game)) ? "win" : players;
}

/** The row of an enemy's request, once its opponent's episode has ended. */
export function enemysRow({ bot, level, seed, weights }: Request, { detail, match, outcome, ticks }: Episode): Row {
  const { game } = bot;
  const { opponent, place } = level as Duel;
  const own = enemysOutcome(game, outcome!);
  const why =
    own === DEFEAT
      ? `${opponent.name} won`
      : own === "error"
        ? `the code of ${opponent.name} failed: ${detail}`
        : "out of time";
  return scoredRow({
    game,
    level,
    seed,
    ticks,
    bot: bot.name,
    botHash: botHash(bot),
    match: enemyPlacesOf(game).score(match, place),
    weights: weights ?? game.reward,
    outcome: own,
    detail: own === "win" ? "" : why,
  });
}

/** What a list of levels was made from. For duels that is their levels, their opponents and their place. */
export function partsOf(
  game: Game,
  levels: readonly Level[],
): { levels: readonly Level[]; opponents: readonly Bot[]; place?: string } {
  if (!game.playerSide) return { levels, opponents: [] };
  const duels = levels as readonly Duel[];
  const distinct = <Named extends Level>(all: readonly Named[]): Named[] => [
    ...new Map(all.map((one) => [one.name, one])).values(),
  ];
  return {
    levels: distinct(duels.map(({ level }) => level)),
    opponents: distinct(duels.map((duel) => opponentIn(game, duel))),
    place: duels[0]?.place,
  };
}

export function otherSideOf(game: Game): Game | undefined {
  return game.playerSide ?? (game.enemies && enemySideOf(game));
}
