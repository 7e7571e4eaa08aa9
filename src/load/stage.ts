import type { Game } from "../game/contract.ts";
import { mainLevelsOf } from "../game/level.ts";
import type { Matchup } from "../game/matchup.ts";
import type { Role } from "../game/role.ts";
import type { Handout } from "./handout-folder.ts";
import { withLevelParams } from "./level-file.ts";
import { loadLevels } from "./load-levels.ts";
import { Seating, type SeatOptions } from "./seating.ts";

export interface StageOptions extends SeatOptions {
  /** Files, folders or built-in names. By default, the game's main levels. */
  readonly levels?: readonly string[];
  /** Other values for some of their params. */
  readonly levelParams?: Readonly<Record<string, unknown>>;
}

/** What a command plays. */
export interface Stage {
  readonly seating: Seating;
  /** The role of the trees that are measured. */
  readonly role: Role;
  readonly levelNames: readonly string[];
  matchups(): Promise<Matchup[]>;
}

/** Which of the default levels, and of the default opponents, a command plays. They go from the easiest. */
const SHARES = { all: [0], first: [0, 1], last: [-1] } as const;
export type Share = keyof typeof SHARES;

/** By the options, and then by the handout, and then by the game. */
export async function loadStage(
  game: Game,
  named: readonly string[],
  options: StageOptions,
  share: Share = "all",
  handout?: Handout,
): Promise<Stage> {
  const some = (defaults: readonly string[]): string[] => defaults.slice(...SHARES[share]);
  const given = options.seat ?? options.enemy;
  const seat = given ? options.seat : handout?.seat;
  // A handout's opponents are for its own seat, and not for a command that measures another.
  const isHandoutsSeat = !given?.every((entry) => entry.includes("="));
  const against = options.against ?? (isHandoutsSeat && handout?.against ? some(handout.against) : undefined);
  const role = options.role ?? (given ? undefined : handout?.role);
  const seating = await Seating.of(game, named, { ...options, seat, against, role });
  const levelNames = options.levels ?? some(await seating.suitable(handout?.levels ?? mainLevelsOf(game)));
  return {
    seating,
    role: seating.role,
    levelNames,
    matchups: async () =>
      seating.matchupsOn(withLevelParams(game, await loadLevels(game, levelNames), options.levelParams ?? {})),
  };
}
