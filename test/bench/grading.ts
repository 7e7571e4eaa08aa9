import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zip } from "../../src/grading/output/zip.ts";
import { healthyClass } from "../support/class.ts";
import { btlab, FOLDER, report, whole } from "./support.ts";

export default function grading() {
  writeFileSync(join(FOLDER, "class.zip"), zip(new Map(Object.entries(healthyClass(300)))));
  const { seconds, megabytes } = btlab("grade", "class.zip", "--out", "graded");
  report("300 submissions by the default rubric", `${seconds.toFixed(0)} s, ${whole(megabytes)} MB`);
}
