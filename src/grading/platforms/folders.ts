import { fileStem, formatOf } from "../../language/formats.ts";
import type { Entry } from "../input/entries.ts";
import { byStudent, type HandedIn } from "../input/submission.ts";
import type { Platform } from "./platform.ts";

/** A folder or a file for each student, whose name is the student's id. */
export const folders: Platform = {
  name: "folders",
  description: "a folder or file for each student",
  claim: (entries) => entries,
  read: (entries) => byStudent(entries.map(identify), "folder"),
};

function identify(entry: Entry): HandedIn {
  const [top, ...below] = entry.path.split("/") as [string, ...string[]];
  const student = below.length > 0 ? top : withoutExtension(top);
  return { student, id: student, late: false, entry, path: below.length > 0 ? below.join("/") : top };
}

export function withoutExtension(name: string): string {
  return formatOf(name) ? fileStem(name) : name.replace(/(\.tar)?\.[a-z0-9]{1,5}$/i, "");
}
