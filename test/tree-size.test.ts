import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { packagePath } from "../src/files/package-files.ts";

test("all of btlab/tree bundles for a browser in under 10 KB", async () => {
  const { outputFiles } = await build({
    entryPoints: [packagePath("src/tree/index.ts")],
    absWorkingDir: packagePath(""),
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(10_000);
});
