// The leaves that come with BehaviorTree.CPP.
import { ANY_AMOUNT, type CppDefinition, define, isFinished, type Result, type Timer } from "../definition.ts";
import { withAnyValue, withValue } from "../entry.ts";
import { IS_SET, operate } from "../operators.ts";
import { text, ValueError } from "../value.ts";
import { MILLISECONDS, secondsIn } from "./ports.ts";

const always = (result: Result): CppDefinition => define({ kind: "action", isListed: true, tick: () => result });

export const AlwaysSuccess = always("success");
export const AlwaysFailure = always("failure");

export const Script = define({
  kind: "action",
  ports: { code: { type: "script" } },
  tick(node) {
    node.run("code");
    return "success";
  },
});

export const ScriptCondition = define({
  kind: "condition",
  ports: { code: { type: "script" } },
  tick: (node) => (node.holds(node.run("code")) ? "success" : "failure"),
});

const SETTING = { kind: "action", ports: { value: { type: "any" }, output_key: { type: "key" } } } as const;

export const SetBlackboard = define({
  ...SETTING,
  tick(node) {
    const { blackboard } = node;
    const [key, from, value] = [node.literal("output_key")!, node.key("value"), node.value("value")];
    if (from !== undefined) {
      const { declared, cannotParse } = blackboard.read(from);
      if (!declared) throw new ValueError(`the blackboard has no key ${from}`);
      if (!blackboard.target(key).declared) blackboard.write(key, { declared, cannotParse });
    }
    if (!node.holds(operate(IS_SET, value))) return "failure";
    blackboard.write(key, withAnyValue(blackboard.target(key), value!, node.isLocal(key)));
    return "success";
  },
});

export const SetBlackboard3 = define({
  ...SETTING,
  tick(node) {
    const { blackboard } = node;
    const [key, from] = [node.literal("output_key")!, node.key("value")];
    const entry = blackboard.target(key);
    if (from === undefined) blackboard.write(key, withValue(3, entry, text(node.literal("value")!)));
    else blackboard.write(key, { ...(entry.declared ? entry : blackboard.read(from)), value: node.value("value") });
    return "success";
  },
});

export const UnsetBlackboard = define({
  kind: "action",
  ports: { key: { type: "key" } },
  tick(node) {
    const key = node.literal("key")!;
    if (node.isLocal(key) && !key.startsWith("@")) node.blackboard.write(key, {});
    return "success";
  },
});

export const Sleep = define<{ timer?: Timer }>({
  kind: "action",
  isListed: true,
  forgets: true,
  ports: { msec: MILLISECONDS },
  memory: {},
  tick(node) {
    const { memory } = node;
    const status = node.status();
    if (isFinished(status)) return status;
    if (!memory.timer) {
      const seconds = secondsIn(node, "msec");
      if (seconds === ANY_AMOUNT ? node.ask("has no time to wait") : seconds === 0) return "success";
      memory.timer = node.startTimer(seconds);
    }
    if (!node.isUp(memory.timer)) return "running";
    memory.timer = undefined;
    return "success";
  },
});
