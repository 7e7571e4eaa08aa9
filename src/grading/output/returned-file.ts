import { gzipSync } from "fflate";
import { h } from "preact";
import { Header } from "tar/header";
import { renderXml } from "../../reports/xml.ts";
import { TAR_FILE } from "../input/archives.ts";
import { zip } from "./zip.ts";

export const FEEDBACK_FILE = "feedback.zip";
const TAR_BLOCK = 512;

/** One student's feedback, in both of its forms. */
export interface Feedback {
  readonly page: string;
  readonly lines: readonly string[];
}

const asComments =
  (mark: string) =>
  ({ lines }: Feedback): string =>
    lines.map((line) => `${mark}${line}`.trimEnd()).join("\n") + "\n";

const FORMS: readonly (readonly [RegExp, (feedback: Feedback) => string | Uint8Array])[] = [
  [/\.html?$/i, ({ page }) => page],
  [/\.zip$/i, ({ page }) => zip(new Map([["feedback.html", page]]))],
  [/\.tar$/i, ({ page }) => tarOf("feedback.html", page)],
  [TAR_FILE, ({ page }) => gzipSync(tarOf("feedback.html", page), { mtime: 0 })],
  [/\.(xml|btproj)$/i, ({ lines }) => `${renderXml(h("feedback", {}, `\n${lines.join("\n")}\n`))}\n`],
  [/\.ya?ml$/i, asComments("# ")],
  [/\.m?[jt]s$/i, asComments("// ")],
  [/\.json$/i, ({ lines }) => `${JSON.stringify({ feedback: lines }, undefined, 2)}\n`],
  [/(\.txt|\.md|^[^.]*)$/i, asComments("")],
];

export function canCarryFeedback(path: string): boolean {
  return !path.includes("/") && FORMS.some(([pattern]) => pattern.test(path));
}

/** The feedback as a file that opens under this name. */
export function returnedFile(path: string, feedback: Feedback): string | Uint8Array {
  return FORMS.find(([pattern]) => pattern.test(path))![1](feedback);
}

function tarOf(path: string, text: string): Uint8Array {
  const [contents, header] = [Buffer.from(text), Buffer.alloc(TAR_BLOCK)];
  new Header({ path, type: "File", size: contents.length, mode: 0o644, mtime: new Date(0) }).encode(header);
  // The file is padded to whole blocks, and two empty ones end the archive.
  return Buffer.concat([header, contents], (Math.ceil(contents.length / TAR_BLOCK) + 3) * TAR_BLOCK);
}
