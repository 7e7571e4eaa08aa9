import { InputError } from "../../base/diagnostic.ts";
import { plural, quote } from "../../base/wording.ts";
import type { Role } from "../../game/role.ts";
import type { Runner } from "../../run/runner.ts";
import { MARKS_FILE } from "../hand-marks.ts";
import { merged, type Received } from "../input/merge.ts";
import { OVERRIDES_FILE } from "../overrides.ts";
import { readDownloads } from "./downloads.ts";
import { readGradesManifest } from "./manifest.ts";
import { checkLateWorkIsNamed, rebuiltDownload } from "./migrate.ts";

/** Refuses a new first download that would drop students, or late work that the folder has no copy of. */
export async function checkNothingIsLost(
  folder: string,
  added: readonly Received[],
  role: Role,
  runner: Runner,
): Promise<void> {
  const [first] = added;
  const manifest = readGradesManifest(folder);
  if (!manifest || !first || first.isLate || first.rebuilt) return;
  const kept = readDownloads(folder);
  const named = merged([...kept.filter(({ rebuilt }) => !rebuilt), ...added]).submissions;
  const onTime = kept.filter(({ isLate, rebuilt }) => !isLate && !rebuilt);
  const lateDownloads = kept.length > 0 ? 0 : manifest.lateDownloads;
  const isAllNamed = added.filter(({ isLate }) => isLate).length >= lateDownloads;
  // If its table has been damaged, only the number of late downloads is known.
  const rebuilt =
    lateDownloads > 0
      ? await rebuiltDownload(folder).catch((error: unknown) => {
          if (!isAllNamed || !(error instanceof InputError)) throw error;
        })
      : kept.find((download) => download.rebuilt);
  if (rebuilt) await checkLateWorkIsNamed(rebuilt, named, folder, role, runner);

  // A download that lacks some of the class may well be another class's.
  const wanted = onTime.length > 0 ? onTime.at(-1)!.submissions.map(({ id }) => id) : manifest.ids;
  const present = new Set(
    (onTime.length > 0 ? added.flatMap(({ submissions }) => submissions) : named).map(({ id }) => id),
  );
  const absent = wanted.filter((id) => !present.has(id));
  if (absent.length > 0)
    throw new InputError(
      `this folder has grades for ${plural(absent.length, "student")} who ${absent.length === 1 ? "is" : "are"} not in this download, such as ${quote(absent[0])}. To drop them, give --out a new folder, and copy ${OVERRIDES_FILE} and ${MARKS_FILE} into it without their rows. To add late work, give this folder in place of the download, and the work after --late.`,
      folder,
    );
}
