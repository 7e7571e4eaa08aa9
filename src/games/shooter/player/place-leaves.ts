// Leaves that lead to places on bare floor.
import { action, type NodeType } from "../../../tree/declare.ts";
import { instantAction } from "../instant-action.ts";
import type { Place } from "../world/body.ts";
import { headFor, moveFacts, moveTo, UNTIL_ARRIVED } from "./move-to.ts";
import type { Player } from "./player.ts";

/** A tile as the blackboard holds it, and as results give positions. */
const PLACE = /^\((\d+), ?(\d+)\)$/;

export const placeLeaves: NodeType[] = [
  moveTo({
    name: "TakeCover",
    description:
      "Heads for the nearest tile that no awake enemy can see. Fails with no enemy, or no cover within 12 tiles.",
    when: { "cover available": 1 },
    choose: ({ places }) => places.cover(),
  }),
  moveTo({
    name: "Explore",
    description:
      "Heads for the nearest floor that it has not seen. Fails if there is none, as when sight is not limited.",
    when: { "can explore": 1 },
    choose: ({ places }) => places.unexplored(),
  }),
  instantAction({
    name: "RememberPlace",
    description: "Writes the player's tile to the blackboard, as `(12, 7)`, and succeeds.",
    options: { key: { type: "name", of: "key to write", description: "where to write" } },
    facts: () => ({ results: ["success"] }),
    tick: ({ x, y }: Player, { key }, { blackboard }) => {
      blackboard.setByKey(key, `(${Math.floor(x)}, ${Math.floor(y)})`);
      return "success";
    },
  }),
  action({
    name: "MoveToPlace",
    description: "Heads for the tile that `RememberPlace` wrote under this key. Fails if the key holds none.",
    options: { key: { type: "name", of: "key to read", description: "where to look" }, untilArrived: UNTIL_ARRIVED },
    facts: ({ untilArrived }) => moveFacts(untilArrived),
    start({ places }: Player, { key }, { blackboard }): Place | undefined {
      const [, column, row] = PLACE.exec(String(blackboard.getByKey(key))) ?? [];
      return places.at(Number(column) + 0.5, Number(row) + 0.5);
    },
    tick: headFor,
  }),
];
