// "btlab/game": what a game's own file imports. It runs in browsers too.
export { Random } from "../base/random.ts";
export type { Source } from "../language/source.ts";
export { checkGame } from "./check-game.ts";
export {
  defineGame,
  type Game,
  type GameEvent,
  type Level,
  type Match,
  type Measure,
  type Role,
  type Setup,
} from "./contract.ts";
export type { Row } from "./row.ts";
export type { Gauge, Scene, View } from "./view.ts";
