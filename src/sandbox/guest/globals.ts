// Runs inside the sandbox, before any code of a user's.
declare const callHost: (method: string, first?: number, second?: number) => number | string;

function noClock(): never {
  throw new Error("the sandbox has no clock. Use me.seconds in a leaf, or host.seconds in a composite or decorator.");
}

Object.assign(globalThis, {
  Date: Object.assign(noClock, { now: noClock }),
  console: new Proxy({}, { get: () => () => {} }),
  // These would show when memory is collected.
  WeakRef: undefined,
  FinalizationRegistry: undefined,
});
Math.random = () => callHost("random") as number;
