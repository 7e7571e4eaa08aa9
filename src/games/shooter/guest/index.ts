// The types of all that a shooter's bot gets from `import ... from "btlab"`.
import * as untyped from "../../../sandbox/guest/builder.ts";
import type { BuiltNode } from "../../../tree/builder.ts";
import type { ActionResult } from "../../../tree/declare.ts";
import type { Commands, Senses } from "./senses.ts";

export { bot } from "../../../sandbox/guest/builder.ts";
export { type BuiltNode as Node, type Child, subtree } from "../../../tree/builder.ts";
export * from "./nodes.generated.ts";
export type { Commands, SensedEnemy, SensedGun, SensedPickup, Senses, Thing } from "./senses.ts";

/** A condition of your own. */
export const condition: (name: string, holds: (me: Senses) => boolean) => BuiltNode = untyped.condition;

/** An action of your own. `false` is failure; `true` or nothing is success. `halt` is called if it is abandoned while running. */
export const action: (
  name: string,
  act: (me: Senses, orders: Commands) => ActionResult,
  halt?: () => void,
) => BuiltNode = untyped.action;
