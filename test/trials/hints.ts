import { parse, stringify } from "yaml";
import { shipped } from "../support/files.ts";

/** What a student might add after reading each trial's hint: a step before `Shoot`, or a first branch of `Move`. */
export const HINTED = {
  dodge: { move: "sequence: [BulletImminent: { seconds: 0.3 }, EvadeClosestBullet]" },
  distance: {
    move: "sequence: [TargetIs: { kind: duelist }, selector: [sequence: [TargetIs: { within: 4 }, AvoidClosestEnemy], MoveToTarget]]",
  },
  priority: { aim: "succeed: { selector: [ChooseTarget: { kind: mender }, ChooseTarget: { kind: shaman }] }" },
  weapon: {
    aim: `succeed: { selector: [${Object.entries({ knight: "cannon", troll: "revolver", wisp: "rapid" })
      .map(([kind, gun]) => `sequence: [TargetIs: { kind: ${kind} }, ChooseGun: { gun: ${gun} }]`)
      .join()}] }`,
  },
  ration: {
    move: "selector: [sequence: [HealthLow: { below: 0.35 }, MoveToClosestHealth], sequence: [OutOfAmmo, MoveToClosestAmmo]]",
  },
  cover: { move: "sequence: [TargetIs: { signalling: true }, TakeCover]" },
  hurry: { aim: "not: { EnemiesNear: { kind: golem, within: 100 } }" },
  search: { move: "selector: [MoveToExit, Explore]" },
  errand: {
    move: `selector: [
      sequence: [TargetIs: { kind: idol }, not: OutOfAmmo, RememberPlace: { key: idol }, MoveToTarget],
      MoveToExit,
      sequence: [OutOfAmmo, selector: [MoveToClosestAmmo, Explore]],
      MoveToPlace: { key: idol },
      Explore]`,
  },
  timing: {
    move: `memorySequence: [
      ChooseTarget: { kind: sentinel },
      not: { repeatUntilFail: { sequence: [not: { ChooseTarget: { kind: sentinel, within: 5.5 } }, MoveToExit] } },
      Stop,
      not: { repeatUntilFail: { not: { TargetIs: { signalling: true } } } },
      not: { repeatUntilFail: { TargetIs: { signalling: true } } },
      Wait: { seconds: 1.5 }, MoveToExit, Wait: { seconds: 1.5 }]`,
  },
  count: {
    aim: `selector: [
      sequence: [
        TargetIs: { signalling: true },
        succeed: { sequence: [not: { Is: { key: counted } }, Set: { key: counted }, Add: { key: signals }] },
        AtLeast: { key: signals, amount: 3 }],
      sequence: [
        not: { TargetIs: { signalling: true } }, Set: { key: counted, value: false },
        AtLeast: { key: signals, amount: 3 }, Set: { key: signals, value: 0 }, Failure]]`,
  },
};

export function starterWith({ aim, move }) {
  const bot = parse(shipped("assignment/skills/bot.yaml"));
  if (aim) bot.subtrees.Attack.sequence.splice(2, 0, parse(`{ ${aim} }`));
  if (move) bot.subtrees.Move.selector.unshift(parse(`{ ${move} }`));
  return stringify(bot);
}
