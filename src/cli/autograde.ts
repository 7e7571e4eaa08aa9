// The entry point of a Gradescope autograder, whose machine has half a core.
import { autograde } from "../grading/gradescope/autograde.ts";
import type { Visibility } from "../grading/gradescope/results.ts";
import { withRunner } from "./with-runner.ts";

await withRunner({ workers: 1 }, (runner) => autograde(process.argv[2]!, process.argv[3] as Visibility, runner));
