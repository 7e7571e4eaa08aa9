import { createRequire } from "node:module";

interface Cephes {
  bdtr(successes: number, trials: number, probability: number): number;
  stdtr(degreesOfFreedom: number, t: number): number;
  stdtri(degreesOfFreedom: number, probability: number): number;
  chdtri(degreesOfFreedom: number, tail: number): number;
  ndtri(probability: number): number;
}

let loaded: Cephes | undefined;

/** It is WebAssembly, and reserves a great deal of address space, so only a command that needs it loads it. */
function cephes(): Cephes {
  return (loaded ??= createRequire(import.meta.url)("cephes") as Cephes);
}

export function binomialCdf(successes: number, trials: number, probability: number): number {
  return cephes().bdtr(successes, trials, probability);
}

export function studentCdf(degreesOfFreedom: number, t: number): number {
  return cephes().stdtr(degreesOfFreedom, t);
}

export function studentQuantile(degreesOfFreedom: number, probability: number): number {
  return cephes().stdtri(degreesOfFreedom, probability);
}

/** The statistic that is exceeded with this chance. */
export function chiSquareLimit(degreesOfFreedom: number, tail: number): number {
  return cephes().chdtri(degreesOfFreedom, tail);
}

export function normalQuantile(probability: number): number {
  return cephes().ndtri(probability);
}
