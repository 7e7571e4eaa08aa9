import { type ComponentChild, h } from "preact";
import { render } from "preact-render-to-string";
import { printable } from "../../formats/diagnostic.ts";
import type { Verdict } from "./run-case.ts";

/** One test suite a file, in the XML that CI systems read. */
export function junitReport(files: ReadonlyMap<string, readonly Verdict[]>): string {
  const suites = [...files].map(([file, verdicts]) =>
    h(
      "testsuite",
      { name: printable(file), ...counts(verdicts) },
      verdicts.map((verdict) => testCase(printable(file), verdict)),
    ),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${render(h("testsuites", counts([...files.values()].flat()), suites))}\n`;
}

function counts(verdicts: readonly Verdict[]): { tests: number; failures: number } {
  return { tests: verdicts.length, failures: verdicts.filter(({ failure }) => failure).length };
}

function testCase(file: string, { specCase: { name, path, source }, failure }: Verdict): ComponentChild {
  const attributes = { name: printable(name), classname: file, file, line: source.valueAt(path)?.line };
  return h("testcase", attributes, failure && h("failure", { message: failure.text.split("\n")[0] }, failure.text));
}
