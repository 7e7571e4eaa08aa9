import type { LayoutName } from "../input/layout-names.ts";
import { blackboard } from "./blackboard.ts";
import { brightspace } from "./brightspace.ts";
import { canvas } from "./canvas.ts";
import { folders } from "./folders.ts";
import { gradescope } from "./gradescope.ts";
import { moodle } from "./moodle.ts";
import type { Platform } from "./platform.ts";

/** A gradebook is taken for the first that recognises it, so those with the surest signs come first. */
export const PLATFORMS = [blackboard, brightspace, gradescope, canvas, moodle];

export function platformNamed(name: LayoutName): Platform {
  return PLATFORMS.find((platform) => platform.name === name) ?? folders;
}
