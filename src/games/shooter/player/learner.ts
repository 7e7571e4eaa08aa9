// Trained policies rely on the order of all that is here, so a new leaf is not added.
import type { Learner } from "../../../game/learner.ts";
import { plainNode } from "../../../tree/document.ts";
import { levelTotals } from "../reward.ts";
import { PLAYER_HEALTH } from "../rules.ts";
import { allChoices } from "./all-choices.ts";
import { ammoShareOf } from "./arsenal.ts";
import type { Player } from "./player.ts";
import { ATTACK, MOVEMENTS } from "./repertoire.ts";
import { SIGHT_TILES, surroundings } from "./surroundings.ts";

const byName = (names: readonly string[]): object => Object.fromEntries(names.map((name) => [name, plainNode(name)]));

const CHOICES = [
  { KeepOrder: plainNode("Success"), ...byName(MOVEMENTS.map(({ name }) => name)) },
  { HoldFire: plainNode("Success"), Attack: ATTACK, ...byName(["Reload", "NextWeapon", "PreviousWeapon"]) },
];

export const learner: Learner<Player> = {
  conditions: [
    "UnderAttack",
    "EnemyDanger",
    "EnemyClose",
    "EnemyFar",
    "BulletImminent",
    "HasGun",
    "HasTarget",
    "TargetVisible",
    "CanShoot",
    "AmmoFull",
    "OutOfAmmo",
    "HealthFull",
    "HealthLow",
    "GunAvailable",
    "HealthAvailable",
    "AmmoAvailable",
    "KeyAvailable",
    "ItemAvailable",
    "OnTrap",
  ],
  figures: {
    health: ({ health }) => health / PLAYER_HEALTH,
    magazine: ({ arsenal: { active } }) => (active ? active.magazine / active.gun.magazine : 0),
    ammo: ({ arsenal }) => ammoShareOf(arsenal.active),
    enemyDistance: ({ senses }) => Math.min(1, senses.enemyInSightTiles / SIGHT_TILES),
    secondsToHit: ({ senses }) => Math.min(1, senses.secondsToHit),
    time: ({ world }) => world.tick / levelTotals(world.level).ticks,
  },
  rich: surroundings,
  choices: CHOICES,
  allFor: (levels) => allChoices(CHOICES, levels),
};
