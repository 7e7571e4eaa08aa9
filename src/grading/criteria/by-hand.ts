import * as z from "zod";
import { type Criterion, defineKind } from "./kind.ts";

export const byHand = defineKind({
  key: "byHand",
  fields: () => ({ byHand: z.boolean().describe("You give the points, in marks.csv.") }),
  load: () => ({ goal: "a mark from your instructor" }),
});

export function isByHand(criterion: Criterion): boolean {
  return criterion.kind === byHand.key;
}
