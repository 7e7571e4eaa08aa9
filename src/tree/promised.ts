/** Gives `PENDING` until the promise has settled, and then its value or its error. */
export type Poll = () => unknown;

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | null)?.then === "function";
}

/** It handles a rejection at once, so one that nobody polls for is never unhandled. */
export function pollerOf(promise: PromiseLike<unknown>): Poll {
  let poll: Poll = () => PENDING;
  Promise.resolve(promise).then(
    (value) => (poll = () => value),
    (error: unknown) =>
      (poll = () => {
        throw error;
      }),
  );
  return () => poll();
}

export const PENDING = Symbol();
