import { posix } from "node:path";
import * as z from "zod";
import { asFault, formatDiagnostic, InputError } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { memoize } from "../../base/memoize.ts";
import { MAX_FILE_BYTES } from "../../base/text.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import { conformSource, describeVerdict, type NodeVerdict } from "../../lab/conform/conform.ts";
import { word } from "../../language/schema.ts";
import { bundleNodes } from "../../sandbox/bundle.ts";
import { type NodeSource, SandboxedNodes } from "../../sandbox/sandboxed-nodes.ts";
import { coreVocabulary } from "../../tree/core.ts";
import type { Files } from "../input/attempts.ts";
import { namesOf } from "../input/entries.ts";
import { findImported, isNamed } from "../input/find-bot.ts";
import { shortened } from "../messages.ts";
import type { TimeLimit } from "../time-limit.ts";
import { defineKind, type OwnFiles } from "./kind.ts";
import { NODES_FILE, STUB_HEADER, stubOf } from "./node-stubs.ts";

// One composite or decorator that the student has written.

const NAMES = ["ts", "js", "mts", "mjs"].map((extension) => `nodes.${extension}`);

const MODULE: OwnFiles = {
  name: NODES_FILE,
  find: findModule,
  commands: (tree) => [
    [["conform", NODES_FILE], "Tests each of your nodes, and shows the shortest way in which one goes wrong."],
    [
      ["replay", tree, "--nodes", NODES_FILE],
      "Plays your tree on your own nodes, and makes a page on which to watch it.",
    ],
  ],
  note: `The copying check compares trees, and not the code in ${NODES_FILE}.`,
};

export const node = defineKind({
  key: "node",
  fields: () => ({
    node: word(REPLACEABLE_NODES.map(({ name }) => name) as [string]).describe(
      "Full points if the student's `nodes.ts` has this node, and it [conforms](conform.md).",
    ),
    withoutHalting: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe("The share that a `node` earns with right results but wrong halting. It is 0.6 by default."),
  }),
  load: ({ node: name, withoutHalting = 0.6 }) => ({
    goal: `your own ${name}, with the right results and halting`,
    reads: MODULE,
    async markFiles(files, limit) {
      const found = await verdictsOn(files)(limit);
      if (typeof found === "string") return { share: 0, measured: found };
      const verdict = found.find((one) => one.name === name);
      if (!verdict) return { share: 0, measured: `${NODES_FILE} does not export ${name}` };
      const share = verdict.results === "wrong" ? 0 : verdict.halting === "wrong" ? withoutHalting : 1;
      return { share, measured: describeVerdict(verdict), remarks: verdict.lines };
    },
    advise: ({ measured, remarks = [] }) => ({
      text: [`${name}: ${measured}`, ...remarks].join("\n"),
      command: `btlab conform ${NODES_FILE}`,
    }),
    copy({ files, isForGrader }) {
      if (!isForGrader)
        files.set(NODES_FILE, `${files.get(NODES_FILE) ?? STUB_HEADER}\n${stubOf(coreVocabulary.get(name))}`);
      return {};
    },
  }),
});

/** The latest module, first, and the files that it imports. */
async function findModule(files: Files): Promise<Map<string, Uint8Array>> {
  const found = new Map<string, Uint8Array>();
  for await (const entries of files.importable()) {
    const named = entries.filter(({ path }) => NAMES.some((name) => isNamed(path, name)));
    // What a compiler made of the file is not a second one.
    const typed = named.filter(({ path }) => /ts(\.txt)?$/i.test(path));
    const [main, other] = typed.length > 0 ? typed : named;
    if (other) throw new HarnessError(`several files could be its nodes: ${namesOf(named)}`);
    if (!main) continue;
    async function read(relative: string): Promise<Uint8Array | undefined> {
      const path = posix.join(posix.dirname(main!.path), relative);
      const entry = path === main!.path ? main : await findImported(path, files.importable());
      if (entry && entry.size <= MAX_FILE_BYTES) found.set(path, await entry.read());
      return found.get(path);
    }
    await read(posix.basename(main.path));
    // Its mistakes are reported when it is marked.
    await bundleNodes(posix.basename(main.path), { label: (path) => path, read }).catch(asFault);
    break;
  }
  return found;
}

/** All of a module's nodes are tested once, for all the criteria. If it cannot be, this gives the reason. */
const verdictsOn = memoize((files: ReadonlyMap<string, Uint8Array>) =>
  memoize(async (limit: TimeLimit): Promise<readonly NodeVerdict[] | string> => {
    const main = [...files.keys()].find((path) => NAMES.some((name) => isNamed(path, name)));
    if (main === undefined) return `no ${NODES_FILE} was handed in`;
    const read = async (path: string): Promise<Uint8Array | undefined> =>
      files.get(posix.join(posix.dirname(main), path));
    try {
      const module = await SandboxedNodes.open(posix.basename(main), { label: (path) => path, read }, false);
      const metered: NodeSource = {
        names: module.names,
        supports: (asked) => module.supports(asked),
        drive: (...given) => limit.check().then(() => module.drive(...given)),
      };
      return (await conformSource(metered)).nodes;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return `it did not load: ${shortened([formatDiagnostic(error.diagnostics[0]!)])[0]}`;
    }
  }),
);
