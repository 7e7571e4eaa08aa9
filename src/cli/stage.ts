import { InputError } from "../base/diagnostic.ts";
import type { Game, Level } from "../game/contract.ts";
import { playerSideOf } from "../game/enemy-side.ts";
import { mainLevelsOf } from "../game/level.ts";
import { Cast, type Casting } from "../load/cast.ts";
import { findHandout } from "../load/handout-folder.ts";
import { type GameFlags, gameOf } from "./game-flag.ts";
import { levelsFor, type ParamFlags } from "./params.ts";

export interface StageFlags extends GameFlags, ParamFlags, Casting {
  readonly levels?: readonly string[];
}

/** What a command plays, by its flags, and then by the handout that it is in, and then by the game. */
export interface Stage {
  /** The side whose trees are measured, and those trees' files or names. */
  readonly game: Game;
  readonly references: readonly string[];
  /** The same, for a command that cannot do without. */
  needed(): readonly [string, ...string[]];
  readonly casting: Casting;
  readonly levelNames: readonly string[];
  levels(): Promise<Level[]>;
}

/** Which of the default levels, and of the default opponents, a command plays. They go from the easiest. */
const SHARES = { all: [0], first: [0, 1], last: [-1] } as const;

export async function stageOf(
  named: readonly string[],
  flags: StageFlags,
  share: keyof typeof SHARES = "all",
): Promise<Stage> {
  const game = await gameOf(flags, named);
  const found = findHandout(named);
  const handout = (found?.gameFile === undefined) === (game.code === undefined) ? found : undefined;
  const some = (defaults: readonly string[]): string[] => defaults.slice(...SHARES[share]);
  const enemy = flags.enemy ?? handout?.enemy;
  const isHandoutsRole = enemy?.some((entry) => !entry.includes("=")) && handout?.against;
  const casting = { enemy, against: flags.against ?? (isHandoutsRole ? some(handout.against) : undefined) };
  const cast = await Cast.of(game, named, casting);
  const levelNames = flags.levels ?? some(await cast.suitable(handout?.levels ?? mainLevelsOf(game)));
  return {
    game: cast.game,
    references: cast.references,
    needed() {
      const [first, ...rest] = cast.references;
      if (first !== undefined) return [first, ...rest];
      const list = flags.levels ? "--levels" : flags.against && "--against";
      throw new InputError(
        `name the ${cast.place === undefined ? "bot" : "enemy's tree"}.${list ? ` Put it before ${list}, which takes all the words after it.` : ""}`,
      );
    },
    casting,
    levelNames,
    levels: async () => cast.stage(await levelsFor(playerSideOf(cast.game), levelNames, flags)),
  };
}
