import { type ComponentChild, h } from "preact";
import { printable } from "../../base/diagnostic.ts";
import { renderXml } from "../../reports/xml.ts";
import type { Verdict } from "./verdict.ts";

/** One test suite a file, in the XML that CI systems read. */
export function junitReport(files: ReadonlyMap<string, readonly Verdict[]>): string {
  const suites = [...files].map(([file, verdicts]) =>
    h(
      "testsuite",
      { name: printable(file), ...counts(verdicts) },
      verdicts.map((verdict) => testCase(printable(file), verdict)),
    ),
  );
  return document(counts([...files.values()].flat()), suites);
}

/** The report of a run that could not be finished, as when a spec does not load: one test, with the error. */
export function junitErrorReport(name: string, message: string): string {
  const totals = { tests: 1, failures: 0, errors: 1 };
  const test = h("testcase", { name: "the specs load and run", classname: printable(name) }, problem("error", message));
  return document(totals, h("testsuite", { name: printable(name), ...totals }, test));
}

function document(totals: object, suites: ComponentChild): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${renderXml(h("testsuites", totals, suites))}\n`;
}

function counts(verdicts: readonly Verdict[]): { tests: number; failures: number; errors: number } {
  return { tests: verdicts.length, failures: verdicts.filter(({ failure }) => failure).length, errors: 0 };
}

function testCase(file: string, { specCase: { name, path, source }, failure }: Verdict): ComponentChild {
  const attributes = { name: printable(name), classname: file, file, line: source.valueAt(path)?.line };
  return h("testcase", attributes, failure && problem("failure", failure.text));
}

function problem(kind: "failure" | "error", text: string): ComponentChild {
  return h(kind, { message: text.split("\n")[0] || kind }, text);
}
