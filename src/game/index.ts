// "btlab/game": what a game's own file imports. It runs in browsers too.
export { Random } from "../base/random.ts";
export type { Source } from "../language/source.ts";
export { checkGame } from "./check-game.ts";
export {
  type Game,
  type GameEvent,
  type Host,
  type Host as Setup,
  type Level,
  type Match,
  type Measure,
  type RoleDeclaration as Role,
  type SeatAgent,
} from "./contract.ts";
export { defineGame } from "./define-game.ts";
export type { Row } from "./row.ts";
export type { Gauge, Scene, View } from "./view.ts";
