import type { Agent } from "../../../tree/agent.ts";
import { action, type NodeType } from "../../../tree/declare.ts";
import { fraction, number, seconds } from "../../../tree/option.ts";
import type { Status } from "../../../tree/status.ts";
import { direction, distance, length, type Vector } from "../geometry.ts";
import { instantAction } from "../instant-action.ts";
import { MAX_SPEED, TICK_SECONDS } from "../rules.ts";
import type { Enemy } from "./enemy.ts";

const pace = number("a multiple of its speed", 0, 10, 1);

/** Turns to a spot, and returns when a dash would get there. */
function startDash(enemy: Enemy, spot: Vector, speed: number, agent: Agent): number {
  enemy.heading = direction(enemy, spot);
  return agent.timeAfter(distance(enemy, spot) / (enemy.limited("speed", speed) || Infinity));
}

/** Goes straight on, and succeeds when there or blocked. */
function dash(enemy: Enemy, { speed }: { readonly speed: number }, agent: Agent, arrival: number): Status {
  if (agent.hasReached(arrival) || !enemy.canGoAhead(speed)) return "success";
  enemy.go(enemy.heading.x, enemy.heading.y, speed);
  return "running";
}

export const moves: NodeType[] = [
  action({
    name: "Idle",
    description: "Does nothing for a time that varies with the seed.",
    options: { seconds: seconds("the mean time"), vary: fraction("by what share the time varies either way", 0.25) },
    facts: () => ({ results: ["success", "running"] }),
    start: ({ stream }: Enemy, options, agent) => agent.timeAfter(options.seconds * (1 + stream.within(options.vary))),
    tick: (_enemy, _options, agent, end) => agent.hasReached(end) || "running",
  }),
  action({
    name: "Die",
    description: "Lies still, and is running until the body is gone.",
    facts: () => ({ results: ["running"] }),
    tick: () => "running",
  }),
  instantAction({
    name: "FacePlayer",
    description: "Turns towards the player.",
    facts: () => ({ results: ["success"] }),
    tick: (enemy: Enemy) => {
      enemy.heading = direction(enemy, enemy.world.player);
      return "success";
    },
  }),
  instantAction({
    name: "TurnAround",
    description: "Turns to face the other way.",
    facts: () => ({ results: ["success"] }),
    tick: (enemy: Enemy) => {
      enemy.heading = { x: -enemy.heading.x, y: -enemy.heading.y };
      return "success";
    },
  }),
  instantAction({
    name: "MoveForward",
    description: "Takes a step ahead. Fails at a wall, a hole or the edge of its spawn area.",
    tick: (enemy: Enemy) => {
      const { heading, kind, post, x, y } = enemy;
      const step = kind.speed * TICK_SECONDS;
      const fromPost = length(x + heading.x * step - post.x, y + heading.y * step - post.y);
      const straying = fromPost > kind.spawnRadius && fromPost > distance(enemy, post);
      if (straying || !enemy.canGoAhead(kind.speed)) return "failure";
      enemy.go(heading.x, heading.y, kind.speed);
      return "success";
    },
  }),
  action({
    name: "Chase",
    description: "Runs after the player. Succeeds, standing, once it is near enough and has the player in sight.",
    options: { pace, holdAt: number("how near it comes, in tiles", 0, 100, 0.5) },
    facts: () => ({ results: ["success", "running"] }),
    tick(enemy: Enemy, options) {
      if (enemy.playerDistance <= options.holdAt && enemy.seesPlayer) return "success";
      enemy.goToPlayer(enemy.kind.speed * options.pace);
      return "running";
    },
  }),
  action({
    name: "MoveToTarget",
    description: "Runs after its `target` until they touch. Fails if it has none, or the target gets away.",
    options: { pace, giveUpAt: number("the distance at which the target gets away", 0, 100, 100) },
    tick(enemy: Enemy, options) {
      if (!enemy.hasTarget || enemy.playerDistance > options.giveUpAt) return "failure";
      if (enemy.touchesPlayer) return "success";
      enemy.goToPlayer(enemy.kind.speed * options.pace);
      return "running";
    },
  }),
  action({
    name: "Flee",
    description: "Runs directly away from the player, and never finishes.",
    options: { pace },
    facts: () => ({ results: ["running"] }),
    tick(enemy: Enemy, options) {
      const { player } = enemy.world;
      enemy.go(enemy.x - player.x, enemy.y - player.y, enemy.kind.speed * options.pace);
      return "running";
    },
  }),
  action({
    name: "Wander",
    description: "Walks in a random direction for a time.",
    options: { pace, seconds: seconds("for how long", 3) },
    facts: () => ({ results: ["success", "running"] }),
    start(enemy: Enemy, options, agent) {
      enemy.heading = enemy.randomHeading();
      return agent.timeAfter(options.seconds);
    },
    tick(enemy, options, agent, end) {
      if (agent.hasReached(end)) return "success";
      enemy.go(enemy.heading.x, enemy.heading.y, enemy.kind.speed * options.pace);
      return "running";
    },
  }),
  action({
    name: "Charge",
    description: "Dashes to where the player stood when it set off, or until something is in the way.",
    options: { speed: number("tiles a second", 0.1, MAX_SPEED) },
    facts: () => ({ results: ["success", "running"] }),
    start: (enemy: Enemy, { speed }, agent) => startDash(enemy, enemy.world.player, speed, agent),
    tick: dash,
  }),
  action({
    name: "ChangeSpot",
    description: "Dashes to a random spot near where the map puts it, or until something is in the way.",
    options: {
      speed: number("tiles a second", 0.1, MAX_SPEED),
      within: number("how far from there, in tiles", 0, 100),
    },
    facts: () => ({ results: ["success", "running"] }),
    start: (enemy: Enemy, { speed, within }, agent) => startDash(enemy, enemy.randomSpot(within), speed, agent),
    tick: dash,
  }),
];
