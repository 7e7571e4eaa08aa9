import { toTicks } from "../../../tree/agent.ts";
import { type Behaviour, defineNode, type NodeDefinition, stateless } from "../../../tree/definition.ts";
import { fraction, number, seconds } from "../../../tree/option.ts";
import { succeedWhenUp, timed } from "../../../tree/timed.ts";
import { direction, distance, length, type Vector } from "../geometry.ts";
import { instantLeaf } from "../instant-leaf.ts";
import { MAX_SPEED, TICK_SECONDS } from "../rules.ts";
import type { Enemy } from "./enemy.ts";

const action = instantLeaf<Enemy>("action");

const pace = number("a multiple of its speed", 0, 10, 1);

/** Goes straight to a spot chosen at the start, and succeeds when there or blocked. */
function dash(enemy: Enemy, speed: number, chooseSpot: () => Vector): Behaviour {
  function start(): number {
    const spot = chooseSpot();
    enemy.heading = direction(enemy, spot);
    return toTicks(distance(enemy, spot) / speed, enemy.clock);
  }
  return timed(enemy.clock, start, (arrived) => {
    if (arrived || !enemy.canGoAhead(speed)) return "success";
    enemy.go(enemy.heading.x, enemy.heading.y, speed);
    return "running";
  });
}

export const moves: NodeDefinition<Enemy>[] = [
  defineNode("action", {
    name: "Idle",
    description: "Does nothing for a time that varies with the seed.",
    options: { seconds: seconds("the mean time"), vary: fraction("by what share the time varies either way", 0.25) },
    facts: () => ({ results: ["success", "running"] }),
    create: ({ clock, stream }: Enemy, options) =>
      timed(clock, () => toTicks(options.seconds * (1 + stream.within(options.vary)), clock), succeedWhenUp),
  }),
  defineNode("action", {
    name: "Die",
    description: "Lies still, and is running until the body is gone.",
    facts: () => ({ results: ["running"] }),
    create: () => stateless(() => "running"),
  }),
  action({
    name: "FacePlayer",
    description: "Turns towards the player.",
    facts: () => ({ results: ["success"] }),
    tick: (enemy) => () => {
      enemy.heading = direction(enemy, enemy.world.player);
      return "success";
    },
  }),
  action({
    name: "TurnAround",
    description: "Turns to face the other way.",
    facts: () => ({ results: ["success"] }),
    tick: (enemy) => () => {
      enemy.heading = { x: -enemy.heading.x, y: -enemy.heading.y };
      return "success";
    },
  }),
  action({
    name: "MoveForward",
    description: "Takes a step ahead. Fails at a wall, a hole or the edge of its spawn area.",
    tick: (enemy) => () => {
      const { heading, kind, post, x, y } = enemy;
      const step = kind.speed * TICK_SECONDS;
      const fromPost = length(x + heading.x * step - post.x, y + heading.y * step - post.y);
      const straying = fromPost > kind.spawnRadius && fromPost > distance(enemy, post);
      if (straying || !enemy.canGoAhead(kind.speed)) return "failure";
      enemy.go(heading.x, heading.y, kind.speed);
      return "success";
    },
  }),
  defineNode("action", {
    name: "Chase",
    description: "Runs after the player. Succeeds, standing, once it is near enough and has the player in sight.",
    options: { pace, holdAt: number("how near it comes, in tiles", 0, 100, 0.5) },
    facts: () => ({ results: ["success", "running"] }),
    create: (enemy: Enemy, options) =>
      stateless(() => {
        if (enemy.playerDistance <= options.holdAt && enemy.seesPlayer) return "success";
        enemy.goToPlayer(enemy.kind.speed * options.pace);
        return "running";
      }),
  }),
  defineNode("action", {
    name: "MoveToTarget",
    description: "Runs after its `target` until they touch. Fails if it has none, or the target gets away.",
    options: { pace, giveUpAt: number("the distance at which the target gets away", 0, 100, 100) },
    create: (enemy: Enemy, options) =>
      stateless(() => {
        if (!enemy.hasTarget || enemy.playerDistance > options.giveUpAt) return "failure";
        if (enemy.touchesPlayer) return "success";
        enemy.goToPlayer(enemy.kind.speed * options.pace);
        return "running";
      }),
  }),
  defineNode("action", {
    name: "Flee",
    description: "Runs directly away from the player, and never finishes.",
    options: { pace },
    facts: () => ({ results: ["running"] }),
    create: (enemy: Enemy, options) =>
      stateless(() => {
        const { player } = enemy.world;
        enemy.go(enemy.x - player.x, enemy.y - player.y, enemy.kind.speed * options.pace);
        return "running";
      }),
  }),
  defineNode("action", {
    name: "Wander",
    description: "Walks in a random direction for a time.",
    options: { pace, seconds: seconds("for how long", 3) },
    facts: () => ({ results: ["success", "running"] }),
    create(enemy: Enemy, options) {
      function start(): number {
        enemy.heading = enemy.randomHeading();
        return toTicks(options.seconds, enemy.clock);
      }
      return timed(enemy.clock, start, (timeIsUp) => {
        if (!timeIsUp) enemy.go(enemy.heading.x, enemy.heading.y, enemy.kind.speed * options.pace);
        return succeedWhenUp(timeIsUp);
      });
    },
  }),
  defineNode("action", {
    name: "Charge",
    description: "Dashes to where the player stood when it set off, or until something is in the way.",
    options: { speed: number("tiles a second", 0.1, MAX_SPEED) },
    facts: () => ({ results: ["success", "running"] }),
    create: (enemy: Enemy, { speed }) => dash(enemy, speed, () => enemy.world.player),
  }),
  defineNode("action", {
    name: "ChangeSpot",
    description: "Dashes to a random spot near where the map puts it, or until something is in the way.",
    options: {
      speed: number("tiles a second", 0.1, MAX_SPEED),
      within: number("how far from there, in tiles", 0, 100),
    },
    facts: () => ({ results: ["success", "running"] }),
    create: (enemy: Enemy, { speed, within }) => dash(enemy, speed, () => enemy.randomSpot(within)),
  }),
];
