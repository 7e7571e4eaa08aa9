import { runInThisContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadLevels, play } from "../../src/index.ts";
import { action, buildTree, condition, selector, sequence } from "../../src/tree/index.ts";

const settled = () => new Promise((resolve) => setImmediate(resolve));

function outcomeOf(tick) {
  try {
    return tick();
  } catch (error) {
    return error;
  }
}

/** An action whose promises the test settles. */
function remote(form = "short") {
  const calls = [];
  const begin = (signal) => new Promise((resolve, reject) => calls.push({ signal, resolve, reject }));
  const Fetch =
    form === "short"
      ? action("Fetch", (_me, signal) => begin(signal))
      : action({ name: "Fetch", start: () => ({}), tick: (_me, _options, _agent, _progress, signal) => begin(signal) });
  return { calls, Fetch };
}

const steps = fc.oneof(
  {
    arbitrary: fc.record({ isAllowed: fc.oneof({ arbitrary: fc.constant(true), weight: 4 }, fc.constant(false)) }),
    weight: 4,
  },
  fc.constantFrom("halt", "reset"),
  {
    arbitrary: fc.record({ call: fc.nat(2), gives: fc.constantFrom("success", "failure", "running", "error") }),
    weight: 3,
  },
);

test.each(["short", "long"])(
  "in the %s form, promises that settle at any moment give what a simple model does",
  (form) =>
    fc.assert(
      fc.asyncProperty(fc.array(steps, { maxLength: 30, size: "max" }), async (script) => {
        const { calls, Fetch } = remote(form);
        const Allowed = condition("Allowed", (me) => me.isAllowed);
        const agent = buildTree(sequence(Allowed, Fetch)).createAgent({ isAllowed: true });
        // Each call has the run that made it. Only the latest call can be awaited.
        const [model, results] = [[], []];
        let [run, awaited] = [undefined, undefined];
        function abandon() {
          if (run) run.isAborted = true;
          run = awaited = undefined;
        }
        function expectedTick(isAllowed) {
          if (!isAllowed) return (abandon(), "failure");
          if (!awaited) return (model.push((awaited = { run: (run ??= { isAborted: false }) })), "running");
          const { gives } = awaited;
          if (gives) awaited = undefined;
          if (gives === "success" || gives === "failure") run = undefined;
          return gives ?? "running";
        }

        for (const step of script) {
          if (typeof step === "string") {
            agent[step]();
            abandon();
          } else if ("gives" in step) {
            const place = calls.length - 1 - step.call;
            if (place < 0) continue;
            model[place].gives ??= step.gives;
            calls[place][step.gives === "error" ? "reject" : "resolve"](step.gives);
            await settled();
          } else {
            agent.context.isAllowed = step.isAllowed;
            const expected = expectedTick(step.isAllowed);
            results.push([outcomeOf(() => agent.tick(1)), expected]);
            if (expected === "error") {
              agent.reset();
              abandon();
            }
          }
          expect(calls.map(({ signal }) => signal.aborted)).toEqual(model.map((call) => call.run.isAborted));
        }
        expect(results.map(([actual]) => actual)).toEqual(results.map(([, expected]) => expected));
      }),
    ),
);

test("an action with no signal may be async too, and each agent waits for its own promise", async () => {
  const tree = buildTree(selector(action("Ask", async (me) => me.answer)));
  const agents = [true, false, undefined].map((answer) => tree.createAgent({ answer }));
  expect(agents.map((agent) => agent.tick(1))).toEqual(["running", "running", "running"]);
  await settled();
  expect(agents.map((agent) => agent.tick(1))).toEqual(["success", "failure", "success"]);
});

test("save refuses a promise, and restore abandons one", () => {
  const { calls, Fetch } = remote();
  const agent = buildTree(sequence(Fetch)).createAgent({});
  const fresh = agent.save();
  agent.tick(1);
  expect(() => agent.save()).toThrow("cannot save while an action waits for a promise");
  agent.restore(fresh);
  expect(calls[0].signal.aborted).toBe(true);
  expect(agent.save()).toEqual(fresh);
});

test("a condition cannot wait, and its rejection is still handled", async () => {
  const agent = buildTree(condition("Ready", () => Promise.reject(new Error("late")))).createAgent({});
  expect(() => agent.tick(1)).toThrow("The condition Ready must return true or false, not a promise.");
  await settled();
});

test("an episode refuses a promise, and says why", async () => {
  const [level] = await loadLevels(["tutorial"]);
  expect(() => play({ bot: sequence(action("Think", async () => {})), level, seed: 0 })).toThrow(
    "The action Think returned a promise. An episode depends on its seed alone",
  );
});

test.each([
  [
    "a wrapper",
    (act) =>
      (...parts) =>
        act(...parts),
  ],
  [
    "a default",
    (act) =>
      (me, signal = new AbortController().signal) =>
        act(me, signal),
  ],
])("the signal reaches an action through %s", (_, wrap) => {
  const signals = [];
  const Hang = action(
    "Hang",
    wrap((_me, signal) => new Promise(() => signals.push(signal))),
  );
  const agent = buildTree(Hang).createAgent({});
  agent.tick(1);
  agent.halt();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
});

test.each([
  ["(me) => me", false],
  ["me => me.act((x = 1))", false],
  ["function (me) { return me.act((x = 1)); }", false],
  ["(me, signal) => signal", true],
  ["function named(me, signal = null) {}", true],
  ["async function (...parts) {}", true],
])("the action %s is given a signal: %s", (code, isGiven) => {
  expect(action("Act", runInThisContext(`(${code})`)).definition.takesSignal).toBe(isGiven);
});

test("only an action is given a signal, whatever parameters another node has", () => {
  const counts = [];
  const count = (...parts) => counts.push(parts.length) > 0;
  const nodes = [condition("Short", count), condition({ name: "Long", tick: count })];
  buildTree(sequence(...nodes))
    .createAgent({}, { observer: {} })
    .tick(1);
  expect(counts).toEqual([4, 4]);
});

test.each([
  [[], "The action undefined needs a name"],
  [[{ tick() {} }], "The action undefined needs a name"],
  [["Act", "(...parts)"], "The action Act needs a tick function."],
])("the action %j is refused", (given, message) => {
  expect(() => action(...given)).toThrow(message);
});
