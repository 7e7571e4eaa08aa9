import { zip } from "./zip.ts";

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
  [/\.ya?ml$/i, asComments("# ")],
  [/\.m?[jt]s$/i, asComments("// ")],
  [/\.json$/i, ({ lines }) => `${JSON.stringify({ feedback: lines }, undefined, 2)}\n`],
  [/\.(txt|md)$/i, asComments("")],
];

export function canCarryFeedback(path: string): boolean {
  return !path.includes("/") && FORMS.some(([pattern]) => pattern.test(path));
}

/** The feedback as a file that opens under this name. */
export function returnedFile(path: string, feedback: Feedback): string | Uint8Array {
  return FORMS.find(([pattern]) => pattern.test(path))![1](feedback);
}
