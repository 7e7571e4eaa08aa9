import type { Position } from "../../base/diagnostic.ts";
import type { Writes } from "../../cpp/run.ts";
import type { SpecCase } from "./load-spec.ts";

export interface Verdict {
  readonly specCase: SpecCase;
  readonly failure?: { readonly at: Position | undefined; readonly text: string };
  /** Set on a rule that was neither proved nor broken. */
  readonly isUndecided?: boolean;
  /** For a rule that was proved of another program's tree: what the proof rests on. */
  readonly assumptions?: readonly string[];
  /** The trace that `--update` would write. */
  readonly actual?: readonly string[];
  /** The blackboards that it would write, if they differ from the case's. */
  readonly actualBlackboard?: Writes;
  /** For a trace: each node's id with each result or halt that it had, as in `/0/1 failure`. */
  readonly exercised?: ReadonlySet<string>;
}
