import { digest } from "../../base/digest.ts";
import { slug } from "../../base/wording.ts";

/** A safe file name for a student. Two ids never share one, even where the disk ignores letter case. */
export function fileKey(id: string): string {
  return slug(id) === id ? id : `${slug(id)}-${digest(id).slice(1, 9)}`;
}

/** A submitted path that is safe to write below a folder, on Windows too. */
export function safePath(path: string): string {
  const safeStep = (step: string): string =>
    step.replace(/[<>:"\\|?*\p{Cc}]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/giu, "_");
  return path
    .split("/")
    .map((step) => safeStep(Array.from(step).slice(-50).join("")))
    .join("/");
}
