import { diffTrees } from "../../src/analysis/explore/diff.ts";
import { builtInSubjects, oneNodeChanges, OPTIONS } from "../explore/changes.ts";
import { catcherFor } from "../explore/pinning.ts";
import { hundredPairs } from "../explore/trees.ts";
import { btlab, report } from "./support.ts";

function timed(before, after) {
  const start = performance.now();
  const { verdict } = diffTrees(before, after, OPTIONS);
  return { verdict, seconds: (performance.now() - start) / 1000 };
}

export default function proofs() {
  const all = builtInSubjects.flatMap((subject) => {
    const catches = catcherFor(subject);
    return oneNodeChanges(subject).map((other) => {
      const result = timed(subject, other);
      return {
        ...result,
        what: `${subject.name.replace(/.*\//, "")}: ${other.change}`,
        isCaught: result.verdict === "refuted" && catches(other),
      };
    });
  });
  const [slowest] = all.toSorted((a, b) => b.seconds - a.seconds);
  const matter = all.filter(({ verdict }) => verdict === "refuted");
  report(`one-node changes to ${builtInSubjects.length} trees`, `${all.length}, of which ${matter.length} matter`);
  report("  the slowest to decide", `${slowest.seconds.toFixed(2)} s, ${slowest.what}`);
  for (const { what } of all.filter(({ verdict }) => verdict === "undecided")) report("  undecided", what);
  report(
    "  caught by the pinned spec",
    `${((100 * matter.filter(({ isCaught }) => isCaught).length) / matter.length).toFixed(1)}%`,
  );
  for (const { what } of matter.filter(({ isCaught }) => !isCaught)) report("  missed", what);
  for (const { what, before, after } of hundredPairs()) {
    const { seconds, verdict } = timed(before, after);
    report(`100 pairs, ${what}`, `${verdict} in ${seconds.toFixed(2)} s`);
  }
  report("btlab diff student student", `${btlab("diff", "student", "student").seconds.toFixed(2)} s`);
}
