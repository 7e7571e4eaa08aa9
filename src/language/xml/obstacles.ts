// Why some valid nodes cannot be ticked exactly. They are still drawn.
import type { Element } from "./parse-xml.ts";

export const SCRIPT_ATTRIBUTES = [
  "_failureIf",
  "_successIf",
  "_skipIf",
  "_while",
  "_onSuccess",
  "_onFailure",
  "_onHalted",
  "_post",
];
const NEEDS_SCRIPTS =
  /^(Script|ScriptCondition|Precondition|Switch[2-6]|Loop(Int|Bool|Double|String)|WasEntryUpdated|SkipUnlessUpdated|WaitValueUpdate)$/;
const VERSION_3_ONLY = /^(SequenceStar|RetryUntilSuccesful|SubTreePlus|BlackboardCheck(Int|Double|String|Bool))$/;
const VERSION_4_ONLY = /^(Sleep|SequenceWithMemory|AsyncSequence|AsyncFallback|ParallelAll)$/;

const SCRIPT_REASON = "it needs BehaviorTree.CPP's scripts or its blackboard.";
export const CUSTOM_REASON = "it is a custom node, whose way with its children only its own code knows.";

export function scriptAttributesOf({ attributes }: Element): [string, string][] {
  return Object.entries(attributes).filter(([name]) => SCRIPT_ATTRIBUTES.includes(name));
}

/** For a node that comes with BehaviorTree.CPP. `hasModel` says that the file declares a node of this name. */
export function obstacleTo(
  name: string,
  ports: Readonly<Record<string, string>>,
  format: string | undefined,
  hasModel = false,
): string | undefined {
  if (NEEDS_SCRIPTS.test(name)) return SCRIPT_REASON;
  if (name === "RunOnce") return "it can return SKIPPED, a status that btlab lacks.";
  if (
    VERSION_3_ONLY.test(name) ||
    (name === "Parallel" && ("success_threshold" in ports || "failure_threshold" in ports))
  )
    return "it is written for version 3 of BehaviorTree.CPP, and btlab follows version 4.";
  if (VERSION_4_ONLY.test(name) && (format === "3" || (format === undefined && hasModel)))
    return "version 3 of BehaviorTree.CPP has no such node, so it is a custom one.";
  if (!["Repeat", "RetryUntilSuccessful"].includes(name) || format === "4") return undefined;
  const fix = format === undefined ? ' If this file is for version 4, add BTCPP_format="4" to <root>.' : "";
  return `in version 3 of BehaviorTree.CPP it loops within one tick, and btlab follows version 4.${fix}`;
}
