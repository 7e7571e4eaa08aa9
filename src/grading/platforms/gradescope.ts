import { parse } from "yaml";
import * as z from "zod";
import { InputError } from "../../base/diagnostic.ts";
import { decodeText } from "../../base/text.ts";
import type { Entry } from "../input/entries.ts";
import { byStudent } from "../input/submission.ts";
import type { Platform } from "./platform.ts";

const METADATA = "submission_metadata.yml";
const MAX_METADATA_BYTES = 256 * 1024 * 1024;
const NAME = /^(submission_(\d+))\/(.*)$/;

const person = z.object({
  ":name": z.string().optional(),
  ":sid": z.string().optional(),
  ":email": z.string().optional(),
});
const submitters = z.array(person);

/** `submission_<number>/` folders, beside a file that names the submitters of each. A team's members get a row each. */
export const gradescope: Platform = {
  name: "gradescope",
  description: "a Gradescope export",
  claim: (entries) =>
    entries.some(isMetadata) ? entries.filter((entry) => isMetadata(entry) || NAME.test(entry.path)) : [],
  async read(entries) {
    const owners = await readSubmitters(entries.find(isMetadata)!);
    const files = entries
      .filter((entry) => !isMetadata(entry))
      .flatMap((entry) => {
        const [, folder, number, path] = NAME.exec(entry.path)!;
        const people = owners.get(folder!) ?? [];
        return (people.length > 0 ? people : [{}]).map((one, index) => {
          const id = one[":sid"] || one[":email"] || (index === 0 ? folder! : `${folder}-${index + 1}`);
          return { student: one[":name"] || id, id, late: false, order: Number(number), entry, path: path! };
        });
      });
    return byStudent(files, "Gradescope");
  },
};

function isMetadata({ path }: Entry): boolean {
  return path === METADATA;
}

/** By folder. Most of the file is the results of every attempt, so only the lists of submitters are parsed. */
async function readSubmitters(metadata: Entry): Promise<Map<string, z.output<typeof submitters>>> {
  if (metadata.size > MAX_METADATA_BYTES)
    throw new InputError(`is over the limit of ${MAX_METADATA_BYTES / 1024} KiB.`, METADATA);
  const sections = decodeText(await metadata.read()).split(/^(?=submission_\d+:)/m);
  return new Map(
    sections.flatMap((section) => {
      const folder = /^submission_\d+/.exec(section)?.[0];
      const list = /^( +):submitters:\r?\n((?:\1[- ].*(?:\r?\n|$))+)/m.exec(section)?.[2];
      return folder && list ? [[folder, parseSubmitters(list, folder)] as const] : [];
    }),
  );
}

function parseSubmitters(list: string, folder: string): z.output<typeof submitters> {
  try {
    // In this schema every value is text, so an id keeps its leading zeros.
    return submitters.parse(parse(list, { schema: "failsafe", logLevel: "error" }));
  } catch {
    throw new InputError(`cannot read the submitters of ${folder}. Export the submissions again.`, METADATA);
  }
}
