// The second half of `npm run build`, after tsc has compiled the library.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";

/** What every command loads. Node takes longer to find and read their hundreds of files than to play an episode. */
const BUNDLED = [
  "@exodus/bytes",
  "@noble/hashes",
  "cli-progress",
  "commander",
  "csv-stringify",
  "fastest-levenshtein",
  "flatqueue",
  "pure-rand",
  "yaml",
  "zod",
];

const { name: packageName, version, dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    bundle: true,
    outdir,
    entryNames: "[name]",
    metafile: true,
    legalComments: "none",
    ...options,
  });
  const packages = new Set(
    Object.keys(metafile!.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...packages].toSorted().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    return `${name}\n\n${licence ? readFileSync(`${folder}/${licence}`, "utf8") : license}`;
  });
  writeFileSync(`${outdir}/THIRD-PARTY.txt`, notices.join(`\n${"-".repeat(80)}\n\n`));
}

const FOR_NODE: BuildOptions = {
  platform: "node",
  format: "esm",
  splitting: true,
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name)),
  // The CommonJS packages among them still call require for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};

await bundle("dist/bin", { ...FOR_NODE, entryPoints: ["src/cli/main.ts", "src/entry/autograde.ts"] });
// Bundled alone, it is a few files with only what a thread needs, and so starts sooner.
await bundle("dist/worker", { ...FOR_NODE, entryPoints: ["src/entry/worker.ts"] });

await bundle("dist/web-bundles", {
  entryPoints: [
    "src/entry/replay-page.tsx",
    "src/entry/film-page.tsx",
    "src/entry/recording-page.tsx",
    "src/entry/studio-page.tsx",
    "src/entry/score-worker.ts",
    "src/studio/style.css",
  ],
  minify: true,
  target: "es2023",
});

for (const folder of ["run", "bin"]) copyFileSync("src/run/worker-entry.cjs", `dist/${folder}/worker-entry.cjs`);

// npm leaves the lock file out of a package, and the Gradescope autograder installs from this part of it.
const lock = JSON.parse(readFileSync("package-lock.json", "utf8"));
const runtime = Object.entries<{ dev?: true }>(lock.packages).filter(([, { dev }]) => !dev);
const pinned = Object.keys(dependencies).map((name) => [name, lock.packages[`node_modules/${name}`].version]);
const root = { name: packageName, version, dependencies: Object.fromEntries(pinned) };
writeFileSync(
  "dist/runtime-lock.json",
  JSON.stringify({ ...lock, packages: { ...Object.fromEntries(runtime), "": root } }),
);
