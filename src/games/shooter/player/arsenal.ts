import { nameKey } from "../../../base/name-key.ts";
import { toTicks } from "../../../tree/agent.ts";
import type { Gun } from "../level.ts";
import { TICK_SECONDS } from "../rules.ts";

export interface Weapon {
  readonly gun: Gun;
  /** The name as a tree's options hold it. */
  readonly key: string;
  magazine: number;
  reserve: number;
}

export function ammoShareOf(weapon: Weapon | undefined): number {
  return weapon ? (weapon.magazine + weapon.reserve) / (weapon.gun.magazine + weapon.gun.reserve) : 0;
}

/** The player's guns, each with its own ammo. */
export class Arsenal {
  readonly weapons: Weapon[] = [];
  active: Weapon | undefined;
  readonly #clock: { readonly tick: number };
  #readyTick = 0;
  #reloadedTick: number | undefined;

  constructor(clock: { readonly tick: number }) {
    this.#clock = clock;
  }

  get outOfAmmo(): boolean {
    return !this.active || this.active.magazine + this.active.reserve === 0;
  }

  get needsAmmo(): boolean {
    const { active } = this;
    return active !== undefined && active.magazine + active.reserve < active.gun.magazine + active.gun.reserve;
  }

  get canReload(): boolean {
    const { active } = this;
    return active !== undefined && active.magazine < active.gun.magazine && active.reserve > 0;
  }

  get reloading(): boolean {
    return this.#reloadedTick !== undefined;
  }

  find(key: string): Weapon | undefined {
    return this.weapons.find((weapon) => weapon.key === key);
  }

  /** A gun that is already held is refilled. */
  add(gun: Gun): void {
    this.active = this.weapons.find((weapon) => weapon.gun.name === gun.name);
    if (!this.active) this.weapons.push((this.active = { gun, key: nameKey(gun.name), magazine: 0, reserve: 0 }));
    this.refill();
  }

  refill(): void {
    const active = this.active!;
    active.magazine = active.gun.magazine;
    active.reserve = active.gun.reserve;
    this.#reloadedTick = undefined;
  }

  switchBy(step: number): void {
    const { weapons } = this;
    this.active = weapons[(weapons.indexOf(this.active!) + step + weapons.length) % weapons.length];
    this.#reloadedTick = undefined;
  }

  startReload(): void {
    if (this.canReload) this.#reloadedTick ??= this.#clock.tick + toTicks(this.active!.gun.reloadSeconds, TICK_SECONDS);
  }

  finishReload(): void {
    if (this.#reloadedTick === undefined || this.#clock.tick < this.#reloadedTick) return;
    const active = this.active!;
    const rounds = Math.min(active.gun.magazine - active.magazine, active.reserve);
    active.magazine += rounds;
    active.reserve -= rounds;
    this.#reloadedTick = undefined;
  }

  /** Returns the gun if it fired. */
  pullTrigger(): Gun | undefined {
    const active = this.active!;
    if (active.magazine === 0) this.startReload();
    if (active.magazine === 0 || this.reloading || this.#clock.tick < this.#readyTick) return undefined;
    active.magazine--;
    this.#readyTick = this.#clock.tick + toTicks(active.gun.cooldownSeconds, TICK_SECONDS);
    return active.gun;
  }
}
