// Written by `npm run generate` from the declarations of the nodes.
import { builder, type CompositeBuilder, type DecoratorBuilder, type LeafBuilder } from "../../../tree/builder.ts";

/** Ticks its children from the first, each tick, until one does not succeed. */
export const sequence = /* @__PURE__ */ builder<CompositeBuilder<object>>("sequence");

/** Ticks its children from the first, each tick, until one does not fail. */
export const selector = /* @__PURE__ */ builder<CompositeBuilder<object>>("selector");

/** A sequence that resumes at its running child. */
export const memorySequence = /* @__PURE__ */ builder<CompositeBuilder<object>>("memorySequence");

/** A selector that resumes at its running child. */
export const memorySelector = /* @__PURE__ */ builder<CompositeBuilder<object>>("memorySelector");

/** A sequence that ticks one child a tick, and is running in between. */
export const stepSequence = /* @__PURE__ */ builder<CompositeBuilder<object>>("stepSequence");

/** A selector that ticks one child a tick, and is running in between. */
export const stepSelector = /* @__PURE__ */ builder<CompositeBuilder<object>>("stepSelector");

/** A memory sequence that shuffles its children each time it starts. */
export const randomSequence = /* @__PURE__ */ builder<CompositeBuilder<{ weights?: readonly number[] }>>("randomSequence");

/** A memory selector that shuffles its children each time it starts. */
export const randomSelector = /* @__PURE__ */ builder<CompositeBuilder<{ weights?: readonly number[] }>>("randomSelector");

/** Ticks every unfinished child, then fails, succeeds or runs on, in that order of priority. */
export const parallel = /* @__PURE__ */ builder<CompositeBuilder<{ successes?: number; failures?: number }>>("parallel");

/** Swaps success and failure. */
export const not = /* @__PURE__ */ builder<DecoratorBuilder<object>>("not");

/** Succeeds when its child finishes, whatever the result. */
export const succeed = /* @__PURE__ */ builder<DecoratorBuilder<object>>("succeed");

/** Fails when its child finishes, whatever the result. */
export const fail = /* @__PURE__ */ builder<DecoratorBuilder<object>>("fail");

/** Is always running; a finished child starts again on the next tick. */
export const forever = /* @__PURE__ */ builder<DecoratorBuilder<object>>("forever");

/** Starts its child again after each success, and fails when it fails. */
export const repeatUntilFail = /* @__PURE__ */ builder<DecoratorBuilder<object>>("repeatUntilFail");

/** Succeeds once its child has succeeded `times` times, one round a tick; fails when it fails. */
export const repeat = /* @__PURE__ */ builder<DecoratorBuilder<{ times: number }>>("repeat");

/** Fails once its child has failed `times` times, one attempt a tick; succeeds when it succeeds. */
export const retry = /* @__PURE__ */ builder<DecoratorBuilder<{ times: number }>>("retry");

/** Halts its child and fails, if the child is still running when the time is up. */
export const timeout = /* @__PURE__ */ builder<DecoratorBuilder<{ seconds: number }>>("timeout");

/** After its child succeeds, fails without ticking it until the time is up. */
export const cooldown = /* @__PURE__ */ builder<DecoratorBuilder<{ seconds: number }>>("cooldown");

/** After its child finishes, repeats that result without ticking it until the time is up. */
export const throttle = /* @__PURE__ */ builder<DecoratorBuilder<{ seconds: number }>>("throttle");

/** Writes to the blackboard whether its child succeeded, and succeeds. */
export const record = /* @__PURE__ */ builder<DecoratorBuilder<{ key: string }>>("record");

/** Succeeds. */
export const Success = /* @__PURE__ */ builder<LeafBuilder<object>>("Success");

/** Fails. */
export const Failure = /* @__PURE__ */ builder<LeafBuilder<object>>("Failure");

/** Is running until the time is up, then succeeds. */
export const Wait = /* @__PURE__ */ builder<LeafBuilder<{ seconds: number }>>("Wait");

/** Succeeds at random, drawing afresh each time it is ticked. */
export const Chance = /* @__PURE__ */ builder<LeafBuilder<{ probability: number }>>("Chance");

/** Writes a value to the blackboard, and succeeds. */
export const Set = /* @__PURE__ */ builder<LeafBuilder<{ key: string; value?: boolean | number | string }>>("Set");

/** The blackboard holds this value. A key that was never written holds `false`. */
export const Is = /* @__PURE__ */ builder<LeafBuilder<{ key: string; value?: boolean | number | string }>>("Is");

/** Adds to a number on the blackboard, and succeeds. A key that holds no number counts as 0. */
export const Add = /* @__PURE__ */ builder<LeafBuilder<{ key: string; amount?: number }>>("Add");

/** A number on the blackboard is at least this much. */
export const AtLeast = /* @__PURE__ */ builder<LeafBuilder<{ key: string; amount?: number }>>("AtLeast");

/** An enemy is awake, anywhere in the level. Under limited sight, it must be in sight. */
export const UnderAttack = /* @__PURE__ */ builder<LeafBuilder<object>>("UnderAttack");

/** An awake enemy in sight is nearer than 1.5 tiles. */
export const EnemyDanger = /* @__PURE__ */ builder<LeafBuilder<{ within?: number }>>("EnemyDanger");

/** An awake enemy in sight is nearer than 3 tiles. */
export const EnemyClose = /* @__PURE__ */ builder<LeafBuilder<{ within?: number }>>("EnemyClose");

/** An awake enemy in sight is nearer than 6 tiles. */
export const EnemyFar = /* @__PURE__ */ builder<LeafBuilder<{ within?: number }>>("EnemyFar");

/** An enemy bullet will soon hit the player where it stands, give or take 0.2 tiles. */
export const BulletImminent = /* @__PURE__ */ builder<LeafBuilder<{ seconds?: number }>>("BulletImminent");

/** The player has a gun. */
export const HasGun = /* @__PURE__ */ builder<LeafBuilder<object>>("HasGun");

/** This gun is the active one. */
export const Holding = /* @__PURE__ */ builder<LeafBuilder<{ gun: string }>>("Holding");

/** The player has a target that is still alive. Under limited sight, it must be in sight. */
export const HasTarget = /* @__PURE__ */ builder<LeafBuilder<object>>("HasTarget");

/** No wall or shut door lies between the player and its target. */
export const TargetVisible = /* @__PURE__ */ builder<LeafBuilder<object>>("TargetVisible");

/** The active gun's magazine is not empty. */
export const CanShoot = /* @__PURE__ */ builder<LeafBuilder<object>>("CanShoot");

/** The active gun's magazine and reserve are both full. */
export const AmmoFull = /* @__PURE__ */ builder<LeafBuilder<object>>("AmmoFull");

/** There is no gun, or the active gun's magazine and reserve are both empty. */
export const OutOfAmmo = /* @__PURE__ */ builder<LeafBuilder<object>>("OutOfAmmo");

/** Health is at its maximum. */
export const HealthFull = /* @__PURE__ */ builder<LeafBuilder<object>>("HealthFull");

/** Health is below half. */
export const HealthLow = /* @__PURE__ */ builder<LeafBuilder<{ below?: number }>>("HealthLow");

/** A gun can be reached now. */
export const GunAvailable = /* @__PURE__ */ builder<LeafBuilder<object>>("GunAvailable");

/** A heart can be reached now. */
export const HealthAvailable = /* @__PURE__ */ builder<LeafBuilder<object>>("HealthAvailable");

/** An ammo pack can be reached now, and the active gun is not full. */
export const AmmoAvailable = /* @__PURE__ */ builder<LeafBuilder<object>>("AmmoAvailable");

/** A key can be reached now. */
export const KeyAvailable = /* @__PURE__ */ builder<LeafBuilder<object>>("KeyAvailable");

/** A hidden item can be reached now. */
export const ItemAvailable = /* @__PURE__ */ builder<LeafBuilder<object>>("ItemAvailable");

/** The player stands on a trap, armed or not. */
export const OnTrap = /* @__PURE__ */ builder<LeafBuilder<object>>("OnTrap");

/** Heads for the nearest gun by path. Fails if none is available. */
export const MoveToClosestGun = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToClosestGun");

/** Heads for the nearest heart by path. Fails if none is available. */
export const MoveToClosestHealth = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToClosestHealth");

/** Heads for the nearest ammo pack by path. Fails if none is available. */
export const MoveToClosestAmmo = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToClosestAmmo");

/** Heads for the nearest key by path. Fails if none is available. */
export const MoveToClosestKey = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToClosestKey");

/** Heads for the nearest hidden item by path. Fails if none is available. */
export const MoveToClosestItem = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToClosestItem");

/** Heads for the closest enemy, awake or not. Fails if there is none. */
export const MoveToClosestEnemy = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToClosestEnemy");

/** Heads for the target. Fails if there is none. */
export const MoveToTarget = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToTarget");

/** Heads for the exit. Fails if it cannot be reached. */
export const MoveToExit = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("MoveToExit");

/** Moves directly away from the closest enemy. Fails if there is none. */
export const AvoidClosestEnemy = /* @__PURE__ */ builder<LeafBuilder<object>>("AvoidClosestEnemy");

/** Sidesteps the closest enemy, or circles it if it is still. Fails if there is none. */
export const EvadeClosestEnemy = /* @__PURE__ */ builder<LeafBuilder<object>>("EvadeClosestEnemy");

/** Moves directly away from the closest enemy bullet. Fails if there is none. */
export const AvoidClosestBullet = /* @__PURE__ */ builder<LeafBuilder<object>>("AvoidClosestBullet");

/** Sidesteps the closest enemy bullet. Fails if there is none. */
export const EvadeClosestBullet = /* @__PURE__ */ builder<LeafBuilder<object>>("EvadeClosestBullet");

/** Stands still. Never fails. */
export const Stop = /* @__PURE__ */ builder<LeafBuilder<object>>("Stop");

/** Makes the closest enemy the target. Fails if there is none. */
export const TargetClosestEnemy = /* @__PURE__ */ builder<LeafBuilder<object>>("TargetClosestEnemy");

/** Fires at the target when it can, and reloads an empty magazine. Fails with no target or no ammo. */
export const Shoot = /* @__PURE__ */ builder<LeafBuilder<object>>("Shoot");

/** Starts a reload. Fails with no gun, a full magazine or no reserve. */
export const Reload = /* @__PURE__ */ builder<LeafBuilder<object>>("Reload");

/** Switches to the next gun, wrapping round. Fails with fewer than two guns. */
export const NextWeapon = /* @__PURE__ */ builder<LeafBuilder<object>>("NextWeapon");

/** Switches to the previous gun, wrapping round. Fails with fewer than two guns. */
export const PreviousWeapon = /* @__PURE__ */ builder<LeafBuilder<object>>("PreviousWeapon");

/** The player has a target, and it fits all these options. */
export const TargetIs = /* @__PURE__ */ builder<LeafBuilder<{ kind?: string; boss?: boolean; signalling?: boolean; healthAtMost?: number; within?: number }>>("TargetIs");

/** Enough awake enemies are in sight that fit all these options. */
export const EnemiesNear = /* @__PURE__ */ builder<LeafBuilder<{ atLeast?: number; kind?: string; boss?: boolean; signalling?: boolean; healthAtMost?: number; within?: number }>>("EnemiesNear");

/** Targets an awake enemy that fits all these options, one in sight if it can. Fails if there is none. */
export const ChooseTarget = /* @__PURE__ */ builder<LeafBuilder<{ by?: string; kind?: string; boss?: boolean; signalling?: boolean; healthAtMost?: number; within?: number }>>("ChooseTarget");

/** A gun's magazine and reserve together are below a share of full. A gun that is not held has none. */
export const AmmoLow = /* @__PURE__ */ builder<LeafBuilder<{ below?: number; gun?: string }>>("AmmoLow");

/** Switches to this gun, in time for this tick's shot. Fails if it is not held. */
export const ChooseGun = /* @__PURE__ */ builder<LeafBuilder<{ gun: string }>>("ChooseGun");

/** Heads for the nearest tile that no awake enemy can see. Fails with no enemy, or no cover within 12 tiles. */
export const TakeCover = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("TakeCover");

/** Heads for the nearest floor that it has not seen. Fails if there is none, as when sight is not limited. */
export const Explore = /* @__PURE__ */ builder<LeafBuilder<{ untilArrived?: boolean }>>("Explore");

/** Writes where the player stands to the blackboard, and succeeds. */
export const RememberPlace = /* @__PURE__ */ builder<LeafBuilder<{ key: string }>>("RememberPlace");

/** Heads for the very spot that `RememberPlace` wrote under this key. Fails if the key holds anything else. */
export const MoveToPlace = /* @__PURE__ */ builder<LeafBuilder<{ key: string; untilArrived?: boolean }>>("MoveToPlace");
