import { action, type NodeType } from "../../../tree/declare.ts";
import { count, number, seconds } from "../../../tree/option.ts";
import { direction, rotate } from "../geometry.ts";
import { instantAction } from "../instant-action.ts";
import { Bullet } from "../world/bullet.ts";
import type { Enemy } from "./enemy.ts";

const damage = number("before the level's scale", 0, 100_000);

export const attacks: NodeType[] = [
  instantAction({
    name: "Fire",
    description: "Fires at the player. Several bullets fan out evenly; a fan of 360 degrees is a ring.",
    options: {
      damage,
      speed: number("tiles a second", 1, 100),
      bullets: count("how many at once", 100, 1),
      fanDegrees: number("the angle that they share out", 0, 360, 0),
      spreadDegrees: number("how far its aim may be off, either way", 0, 180, 3),
    },
    facts: () => ({ results: ["success"] }),
    tick: (enemy: Enemy, options) => {
      const mayFire = !enemy.gone && enemy.take("volleysPerSecond", 1) === 1;
      const count = mayFire ? enemy.take("bulletsPerSecond", enemy.limited("volley", options.bullets)) : 0;
      if (count === 0) return "success";
      if (enemy.post.allowance) enemy.post.allowance.bulletsFired += count;
      const speed = Math.max(1, enemy.limited("bulletSpeed", options.speed));
      const harm = enemy.damageFor(enemy.limited("bulletDamage", options.damage));
      const { bullets, player } = enemy.world;
      const gapDegrees = options.fanDegrees / count;
      const firstDegrees = enemy.stream.within(options.spreadDegrees) - (gapDegrees * (count - 1)) / 2;
      const aim = direction(enemy, player);
      for (let index = 0; index < count; index++) {
        const heading = rotate(aim, firstDegrees + index * gapDegrees);
        bullets.add(bullets.ofEnemies, new Bullet(enemy, heading, speed, harm, enemy.kind.name));
        if (enemy.acts) enemy.showBeam("shot", { x: enemy.x + heading.x, y: enemy.y + heading.y });
      }
      return "success";
    },
  }),
  action({
    name: "HurtPlayer",
    description: "Hurts the player again and again, and is running, for as long as they touch. Fails otherwise.",
    options: { damage, everySeconds: seconds("the time between hurts", 0.5) },
    facts: () => ({ results: ["failure", "running"] }),
    keepsProgress: true,
    start: (_enemy: Enemy) => ({ readyAt: 0 }),
    tick(enemy, options, agent, progress) {
      if (!enemy.touchesPlayer) return "failure";
      if (agent.hasReached(progress.readyAt)) {
        progress.readyAt = agent.timeAfter(options.everySeconds);
        enemy.strike(options.damage);
      }
      return "running";
    },
  }),
  action({
    name: "AttackTarget",
    description: "Winds up, then hurts its `target`. Fails if it has none, or the target is out of reach by then.",
    options: { damage, seconds: seconds("the wind-up", 0.3), reach: number("in tiles", 0, 100, 1.5) },
    start: (_enemy: Enemy, options, agent) => agent.timeAfter(options.seconds),
    tick(enemy, options, agent, end) {
      if (!enemy.hasTarget) return "failure";
      const reach = enemy.touchesPlayer ? options.reach : enemy.limited("reach", options.reach);
      if (!agent.hasReached(end)) {
        if (enemy.acts) enemy.acts.windUp = reach;
        return "running";
      }
      if (enemy.playerDistance > reach || !enemy.seesPlayer) return "failure";
      enemy.strike(options.damage);
      return "success";
    },
  }),
];
