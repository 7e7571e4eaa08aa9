// The entry point of a Gradescope autograder, whose machine has half a core.
import { withRunner } from "../cli/with-runner.ts";
import { shooter } from "../games/shooter/shooter.ts";
import { autograde } from "../grading/gradescope/autograde.ts";
import type { Visibility } from "../grading/gradescope/results.ts";

await withRunner({ workers: 1 }, shooter, (runner) =>
  autograde(process.argv[2]!, process.argv[3] as Visibility, runner, shooter),
);
