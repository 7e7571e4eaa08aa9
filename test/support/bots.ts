import { readFileSync } from "node:fs";
import { packagePath } from "../../src/files/package-files.ts";
import { parseBot } from "../../src/index.ts";

const SUBTREES = { dodging: "DetectBullets", healing: "CheckHealth", "ammo fetching": "GetAmmo" };

export function studentWithout(skill) {
  const student = parseBot(readFileSync(packagePath("bots/student.yaml"), "utf8"));
  const subtrees = { ...student.subtrees, [SUBTREES[skill]]: { type: "Failure", options: {}, children: [] } };
  return { ...student, name: `student without ${skill}`, subtrees };
}
