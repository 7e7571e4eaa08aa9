// All that a bot's code gets from `import ... from "btlab"`.
export { action, bot, type Child, condition, type Node, subtree } from "./builder.ts";
export * from "../../games/shooter/guest/nodes.generated.ts";
export type { Commands, SensedEnemy, SensedPickup, Senses, Thing } from "../../games/shooter/guest/senses.ts";
