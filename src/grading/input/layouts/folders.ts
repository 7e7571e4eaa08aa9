import type { Entry } from "../entries.ts";
import { byStudent, type HandedIn } from "../submission.ts";
import type { Layout } from "./layout.ts";

/** A folder or a file for each student, whose name is the student's id. */
export const folders: Layout = {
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
  return name.replace(/(\.(ya?ml|json|m?[jt]s|tar))?\.[a-z0-9]{1,5}$/i, "");
}
