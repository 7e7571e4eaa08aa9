import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { filesIn, readYaml } from "../../src/files/read-file.ts";
import { shooter } from "../../src/games/shooter/shooter.ts";
import { loadSpec } from "../../src/lab/spec/load-spec.ts";
import { runCase } from "../../src/lab/spec/run-case.ts";
import { inlineRunner } from "../support/runner.ts";

const runner = inlineRunner();

for (const folder of ["specs", "test/tree/conformance"]) {
  const specs = await Promise.all(
    filesIn(packagePath(folder), /\.yaml$/).map((file) => loadSpec(readYaml(file), { fallback: shooter })),
  );
  describe(`${folder}`, () => {
    test.for(specs.flat().map((specCase) => [specCase.name, specCase]))("%s", async ([, specCase]) => {
      expect((await runCase(specCase, runner)).failure?.text).toBeUndefined();
    });
  });
}
