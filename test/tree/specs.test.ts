import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/batch/package-files.ts";
import { filesIn, readYaml } from "../../src/batch/read-file.ts";
import { Runner } from "../../src/batch/runner.ts";
import playChunk from "../../src/batch/worker.ts";
import { loadSpec } from "../../src/lab/spec/load-spec.ts";
import { runCase } from "../../src/lab/spec/run-case.ts";

const runner = new Runner({ capacity: 1, play: async (chunk) => playChunk(chunk) });

for (const folder of ["specs", "test/tree/conformance"]) {
  const specs = await Promise.all(filesIn(packagePath(folder), /\.yaml$/).map((file) => loadSpec(readYaml(file))));
  describe(`${folder}`, () => {
    test.for(specs.flat().map((specCase) => [specCase.name, specCase]))("%s", async ([, specCase]) => {
      expect((await runCase(specCase, runner)).failure?.text).toBeUndefined();
    });
  });
}
