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
  whyNoFeedback: "Moodle takes none back for the default group",
  claim: (entries) => entries.filter(({ path }) => NAME.test(path)),
  read: (entries) =>
    byStudent(
      entries.map((entry) => {
        const [, prefix, student, id, path] = NAME.exec(entry.path)!;
        // Moodle finds whose a file of feedback is by the number in its name.
        const returnPath = id && `${prefix}feedback.html`;
        return { student: student!, id: id ?? student!, late: false, returnPath, entry, path: path! };
      }),
      "Moodle",
    ),
};
