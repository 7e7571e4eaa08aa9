// The entry point of a Gradescope autograder, whose machine has half a core.
import { autograde } from "../grading/gradescope.ts";
import { withRunner } from "./with-runner.ts";

await withRunner({ workers: 1 }, (runner) => autograde(process.argv[2]!, runner));
