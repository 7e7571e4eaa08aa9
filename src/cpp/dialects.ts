import type { CppDefinition } from "./definition.ts";
import type { DialectName } from "./dialect-names.ts";
import type { Version } from "./entry.ts";
import * as controls from "./nodes/controls.ts";
import * as decorators from "./nodes/decorators.ts";
import * as leaves from "./nodes/leaves.ts";
import * as nav2 from "./nodes/nav2.ts";
import { EarlyParallel, Parallel, Parallel3, ParallelAll } from "./nodes/parallels.ts";

/** What is known of a leaf whose code btlab lacks. An `instant` action never runs. A `watcher` is a condition with a memory. */
export type LeafTrait = "condition" | "watcher" | "instant";

export interface Dialect {
  readonly name: DialectName;
  readonly version: Version;
  /** The program that a verdict is about. */
  readonly title: string;
  readonly nodes: ReadonlyMap<string, CppDefinition>;
  readonly leaves: ReadonlyMap<string, LeafTrait>;
  /** By the name of a node, the keys that its code reads with no port for them. */
  readonly hiddenKeys?: ReadonlyMap<string, readonly string[]>;
  /** The library that it adds to. */
  readonly base?: Dialect;
}

function picked<Name extends string>(from: Record<NoInfer<Name>, CppDefinition>, ...names: Name[]): Nodes {
  return Object.fromEntries(names.map((name) => [name, from[name]]));
}

type Nodes = Readonly<Record<string, CppDefinition>>;

const IN_BOTH: Nodes = {
  ...picked(controls, "Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "IfThenElse", "WhileDoElse"),
  ...picked(decorators, "Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure", "Delay"),
  ...picked(leaves, "AlwaysSuccess", "AlwaysFailure"),
};

function library(name: DialectName, version: Version, title: string, nodes: Nodes): Dialect {
  return { name, version, title, nodes: new Map(Object.entries({ ...IN_BOTH, ...nodes })), leaves: new Map() };
}

const CPP3 = library("cpp3", 3, "BehaviorTree.CPP 3.8", {
  ...controls.switches("is the text"),
  WhileDoElse: { ...controls.WhileDoElse, children: [3, 3] },
  SequenceStar: controls.SequenceStar,
  Parallel: Parallel3,
  Repeat: decorators.Repeat3,
  RetryUntilSuccessful: decorators.RetryUntilSuccessful3,
  RetryUntilSuccesful: decorators.RetryUntilSuccessful3,
  Timeout: decorators.Timeout3,
  BlackboardCheckInt: decorators.blackboardCheck("is the whole number"),
  BlackboardCheckDouble: decorators.blackboardCheck("is the number"),
  BlackboardCheckString: decorators.blackboardCheck("is the text"),
  BlackboardCheckBool: decorators.blackboardCheck("is the flag"),
  SetBlackboard: leaves.SetBlackboard3,
});

const CPP4 = library("cpp4", 4, "BehaviorTree.CPP 4.10", {
  ...controls.switches("matches"),
  ...picked(controls, "AsyncSequence", "AsyncFallback", "SequenceWithMemory", "TryCatch"),
  ...picked(decorators, "Repeat", "RetryUntilSuccessful", "Timeout", "RunOnce", "Precondition"),
  ...picked(leaves, "Script", "ScriptCondition", "SetBlackboard", "UnsetBlackboard", "Sleep"),
  Parallel,
  ParallelAll,
  LoopInt: decorators.loop("int"),
  LoopBool: decorators.loop("bool"),
  LoopDouble: decorators.loop("double"),
  LoopString: decorators.loop("string"),
});

const NAV2_LEAVES: Readonly<Record<LeafTrait, string>> = {
  condition: `AreErrorCodesPresent ArePosesNear GoalReached InitialPoseReceived IsBatteryCharging IsBatteryLow
    IsGoalNearby IsStuck IsWithinPathTrackingBounds TransformAvailable WouldAControllerRecoveryHelp
    WouldAPlannerRecoveryHelp WouldARouteRecoveryHelp WouldASmootherRecoveryHelp`,
  watcher: "DistanceTraveled GlobalUpdatedGoal GoalUpdated PathExpiringTimer TimeExpired",
  instant: `AppendGoalPoseToGoals ConcatenatePaths ControllerSelector ExtractRouteNodesAsGoals GetCurrentPose
    GetNextFewGoals GetPoseFromPath GoalCheckerSelector PathHandlerSelector PlannerSelector ProgressCheckerSelector
    RemovePassedGoals SmootherSelector TruncatePath TruncatePathLocal`,
};

const GOAL_WATCHERS = ["GlobalUpdatedGoal", "GoalUpdated", "GoalUpdatedController", "SpeedController"];

function withNav2(name: DialectName, release: string, base: Dialect, nodes: Nodes): Dialect {
  const shared = picked(
    nav2,
    "PipelineSequence",
    "DistanceController",
    "SpeedController",
    "GoalUpdatedController",
    "GoalUpdater",
    "PathLongerOnApproach",
    "SingleTrigger",
  );
  const traits = Object.entries(NAV2_LEAVES).flatMap(([trait, names]) =>
    names.split(/\s+/).map((leaf) => [leaf, trait as LeafTrait] as const),
  );
  return {
    name,
    version: base.version,
    title: `Nav2 ${release}`,
    nodes: new Map([...base.nodes, ...Object.entries({ ...shared, ...nodes })]),
    leaves: new Map(traits),
    hiddenKeys: new Map(GOAL_WATCHERS.map((node) => [node, ["goal", "goals"]])),
    base,
  };
}

const WRAPPING = { RoundRobin: nav2.roundRobin(false) };
const SINCE_JAZZY = { RecoveryNode: nav2.recoveryNode(false), RateController: nav2.rateController(false) };

/** The newest comes first. */
export const DIALECTS: readonly Dialect[] = [
  CPP4,
  withNav2("nav2-rolling", "Rolling", CPP4, {
    ...SINCE_JAZZY,
    ...picked(nav2, "NonblockingSequence", "PersistentSequence", "PauseResumeController"),
    RoundRobin: nav2.roundRobin(true),
  }),
  withNav2("nav2-jazzy", "Jazzy", CPP4, { ...SINCE_JAZZY, ...WRAPPING }),
  CPP3,
  withNav2("nav2-humble", "Humble", CPP3, {
    ...WRAPPING,
    RecoveryNode: nav2.recoveryNode(true),
    RateController: nav2.rateController(true),
  }),
];

export function dialectNamed(name: DialectName): Dialect {
  return DIALECTS.find((dialect) => dialect.name === name)!;
}

/** The library's own nodes that look at when an entry was written. btlab treats them as it does a user's own. */
export const UPDATE_WATCHERS = ["WasEntryUpdated", "SkipUnlessUpdated", "WaitValueUpdate"];

/** The definition that an element has, by its name and its attributes. */
export function definitionIn(dialect: Dialect, name: string, attributes: object): CppDefinition | undefined {
  const definition = dialect.nodes.get(name);
  return definition === Parallel3 && "threshold" in attributes ? EarlyParallel : definition;
}
