import { join } from "node:path";

/** A name under results/ that sorts by time and is legal on Windows. */
export function timestampedPath(stem: string, extension = ""): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return join(
    "results",
    `${stem}-${local.toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "")}${extension}`,
  );
}
