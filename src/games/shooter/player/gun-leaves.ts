// Leaves that tell one gun from another.
import { condition, type NodeType } from "../../../tree/declare.ts";
import { fraction, type NameOption } from "../../../tree/option.ts";
import { instantAction } from "../instant-action.ts";
import { ammoShareOf } from "./arsenal.ts";
import type { Player } from "./player.ts";

export const ACTIVE_GUN = "active";

const gun = { type: "name", of: "host object", example: "pistol", description: "the gun's name" } satisfies NameOption;

export const gunLeaves: NodeType[] = [
  condition({
    name: "AmmoLow",
    description: "A gun's magazine and reserve together are below a share of full. A gun that is not held has none.",
    options: { below: fraction("the share", 0.25), gun: { ...gun, default: ACTIVE_GUN } },
    facts: (options) => ({ when: { [`ammo of ${options.gun}`]: options.below } }),
    tick: ({ arsenal }: Player, options) =>
      ammoShareOf(options.gun === ACTIVE_GUN ? arsenal.active : arsenal.find(options.gun)) < options.below,
  }),
  instantAction({
    name: "ChooseGun",
    description: "Switches to this gun, in time for this tick's shot. Fails if it is not held.",
    options: { gun },
    tick: (player: Player, options) => player.chooseGun(player.arsenal.find(options.gun)),
  }),
];
