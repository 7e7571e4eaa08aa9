import { byStudent } from "../submission.ts";
import type { Layout } from "./layout.ts";

const NAME = /^(([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_\/|\/|_))(.*)$/;

/**
 * `<name>_<id>_assignsubmission_<kind>`, as a folder or as the start of a file's name. For a team, the name and the id are
 * the group's. The default group has no id.
 */
export const moodle: Layout = {
  name: "moodle",
  description: "a Moodle download",
  claim: (entries) => entries.filter(({ path }) => NAME.test(path)),
  read: (entries) =>
    byStudent(
      entries.map((entry) => {
        const [, prefix, student, id = student, path] = NAME.exec(entry.path)!;
        return {
          identity: { student: student!, id: id!, late: false, returnPath: `${prefix}feedback.html` },
          entry,
          path: path!,
        };
      }),
      "Moodle",
    ),
};
