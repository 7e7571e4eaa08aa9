import type { BuiltNode } from "../tree/builder.ts";
import type { Game, Host, Level, Match, RoleDeclaration, Scoring } from "./contract.ts";
import type { View } from "./view.ts";

// Holds a game's code to what the game declares, by its types alone.

type Roles = Readonly<Record<string, RoleDeclaration<never>>>;

/** What every leaf of a role can take. */
type ContextOf<Role extends Roles[string]> = (
  Role["nodes"][number] extends infer Node
    ? Node extends (...parts: never[]) => BuiltNode<infer Context>
      ? (context: Context) => void
      : (context: unknown) => void
    : never
) extends (context: infer All) => void
  ? All
  : unknown;

/** For each role, its own part of this name, or else the game's. */
type PartOf<All extends Roles, Name extends keyof Roles[string], Fallback> = {
  [Role in keyof All]: All[Role] extends Readonly<Record<Name, infer Own>> ? Own : Fallback;
}[keyof All];

type Figures<Declared> = Declared extends unknown ? Readonly<Record<keyof Declared, number>> : never;
type KeysOf<Declared> = Declared extends unknown ? keyof Declared : never;

/** A key that is not declared has to be `never`, which is the error. */
type Only<Given, Declared> = string extends keyof Given
  ? unknown
  : Readonly<Record<Exclude<keyof Given, KeysOf<Declared>>, never>>;

interface TypedMatch<Seat extends string, Outcome, Measures, Reward, Context> extends Pick<Match, "ending"> {
  readonly player?: Context;
  step(): Outcome | Readonly<Record<Seat, Outcome>> | undefined;
  measures(seat: Seat): Figures<Measures>;
  rewardShares(outcome: Outcome | "error" | undefined, seat: Seat): Figures<Reward>;
  detail?(outcome: Outcome, seat: Seat): string | undefined;
}

/** Returns the game as it is. A wrong outcome, measure or term of the reward, or a context that the leaves cannot take, is a type error. */
export function defineGame<
  Data extends object,
  All extends Readonly<Record<string, RoleDeclaration<Data & Level>>>,
  Measures extends Scoring["measures"],
  Reward extends Scoring["reward"],
  Playing extends TypedMatch<
    keyof Seats & string,
    "win" | "loss" | "draw" | "timeout" | PartOf<All, "lossWord", NoInfer<Loss>>,
    PartOf<All, "measures", Measures>,
    PartOf<All, "reward", Reward>,
    { [Role in keyof All]: ContextOf<All[Role]> }[keyof All]
  >,
  const Seats extends Readonly<Record<string, keyof All>> = { [Role in keyof All]: Role },
  const Loss extends string = "loss",
  Frame = undefined,
>(
  game: Omit<Game<Data & Level>, keyof Scoring | "roles" | "seats" | "lossWord" | "levels" | "start" | "view"> & {
    readonly roles: All;
    readonly seats?: Seats;
    readonly measures: Measures;
    readonly reward: Reward;
    readonly lossWord?: Loss;
    readonly levels: Readonly<Record<string, Data>>;
    start(
      level: Data & Level,
      seed: number,
      host: Host<{ [Seat in keyof Seats]: ContextOf<All[Seats[Seat]]> }>,
    ): Playing & {
      measures(seat: never): Only<ReturnType<Playing["measures"]>, PartOf<All, "measures", Measures>>;
      rewardShares(
        outcome: never,
        seat: never,
      ): Only<ReturnType<Playing["rewardShares"]>, PartOf<All, "reward", Reward>>;
    };
    readonly view?: View<Data & Level, Playing, Frame>;
  },
): Game<Data & Level, Match, Frame> {
  return game as unknown as Game<Data & Level, Match, Frame>;
}
