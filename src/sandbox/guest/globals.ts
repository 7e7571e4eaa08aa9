// Runs inside the sandbox, before any code of a user's.
declare const callHost: (method: string, first?: number, second?: number) => number | string;

function noClock(): never {
  throw new Error("a bot has no clock. Use me.seconds for game time.");
}

Object.assign(globalThis, {
  Date: Object.assign(noClock, { now: noClock }),
  console: new Proxy({}, { get: () => () => {} }),
  // These would show when memory is collected.
  WeakRef: undefined,
  FinalizationRegistry: undefined,
});
Math.random = () => callHost("random") as number;
