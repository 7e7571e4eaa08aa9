import { byHand } from "./by-hand.ts";
import { count } from "./count.ts";
import type { CriterionKind } from "./kind.ts";
import { measure } from "./measure.ts";
import { node } from "./node.ts";
import { ownSpec } from "./own-spec.ts";
import { spec } from "./spec.ts";
import { mustNotUse, mustUse } from "./uses.ts";

export const CRITERION_KINDS: readonly CriterionKind[] = [
  measure,
  count,
  mustUse,
  mustNotUse,
  spec,
  ownSpec,
  node,
  byHand,
];
