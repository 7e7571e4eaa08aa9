// Leaves that lead to places on bare floor.
import { action, type NodeType } from "../../../tree/declare.ts";
import { instantAction } from "../instant-action.ts";
import type { Place } from "../world/body.ts";
import { headFor, moveFacts, moveTo, UNTIL_ARRIVED } from "./move-to.ts";
import type { Player } from "./player.ts";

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
    description: "Writes where the player stands to the blackboard, and succeeds.",
    options: { key: { type: "name", of: "key to write", description: "where to write" } },
    facts: () => ({ results: ["success"] }),
    tick: ({ places }: Player, { key }, { blackboard }) => {
      blackboard.setByKey(key, places.remember());
      return "success";
    },
  }),
  action({
    name: "MoveToPlace",
    description:
      "Heads for the very spot that `RememberPlace` wrote under this key. Fails if the key holds anything else.",
    options: { key: { type: "name", of: "key to read", description: "where to look" }, untilArrived: UNTIL_ARRIVED },
    facts: ({ untilArrived }) => moveFacts(untilArrived),
    start: ({ places }: Player, { key }, { blackboard }): Place | undefined =>
      places.recall(String(blackboard.getByKey(key))),
    tick: headFor,
  }),
];
