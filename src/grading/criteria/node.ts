import { posix } from "node:path";
import * as z from "zod";
import { formatDiagnostic, InputError } from "../../base/diagnostic.ts";
import { memoize } from "../../base/memoize.ts";
import { commandLine } from "../../base/wording.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import {
  conformSource,
  describeVerdict,
  type NodeVerdict,
  NOT_EXPORTED,
  NOT_WRITTEN,
} from "../../lab/conform/conform.ts";
import { word } from "../../language/schema.ts";
import { type NodeSource, SandboxedNodes } from "../../sandbox/sandboxed-nodes.ts";
import { coreVocabulary } from "../../tree/core.ts";
import { findNodes, hasHandoutsName, isModule } from "../input/find-nodes.ts";
import { shortened } from "../messages.ts";
import type { TimeLimit } from "../time-limit.ts";
import { defineKind, type Marking, type OwnFiles } from "./kind.ts";
import { NODES_FILE, STUB_HEADER, stubOf } from "./node-stubs.ts";

// One composite or decorator that the student has written.

const MODULE: OwnFiles = {
  name: NODES_FILE,
  find: findNodes,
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
      if (typeof found === "string") return { share: 0, measured: found, note: found };
      const main = mainOf(files)!;
      const source = { files: [main], note: hasHandoutsName(main) ? undefined : `the nodes in ${main} were marked` };
      const verdict = found.find((one) => one.name === name);
      if (!verdict) return { ...source, share: 0, measured: NOT_EXPORTED };
      const share = verdict.results === "wrong" ? 0 : verdict.halting === "wrong" ? withoutHalting : 1;
      return { ...source, share, measured: describeVerdict(verdict), remarks: verdict.lines };
    },
    advise(marking, { nameOf }) {
      const [main] = marking.files ?? [];
      const file = main === undefined ? NODES_FILE : nameOf(main);
      return { text: adviceOn(name, file, marking), command: commandLine(["btlab", "conform", file]) };
    },
    copy({ files, isForGrader }) {
      if (!isForGrader)
        files.set(NODES_FILE, `${files.get(NODES_FILE) ?? STUB_HEADER}\n${stubOf(coreVocabulary.get(name))}`);
      return {};
    },
  }),
});

/** Advice that would be the same for many nodes names none, so that it is given once. */
function adviceOn(name: string, file: string, { files, measured, remarks = [] }: Omit<Marking, "share">): string {
  if (!files) return `Your nodes could not be tested: ${measured.replace(/\.$/, "")}.`;
  if (measured === NOT_WRITTEN) return `Replace each stub in ${file} with your own code.`;
  if (measured === NOT_EXPORTED) return `Export each node from ${file}, under that very name.`;
  return [`${name}: ${measured}`, ...remarks].join("\n");
}

function mainOf(files: ReadonlyMap<string, Uint8Array>): string | undefined {
  return [...files.keys()].find(isModule);
}

/** All of a module's nodes are tested once, for all the criteria. If it cannot be, this gives the reason. */
const verdictsOn = memoize((files: ReadonlyMap<string, Uint8Array>) =>
  memoize(async (limit: TimeLimit): Promise<readonly NodeVerdict[] | string> => {
    const main = mainOf(files);
    if (main === undefined) return `no ${NODES_FILE} was handed in`;
    const read = async (path: string): Promise<Uint8Array | undefined> =>
      files.get(posix.join(posix.dirname(main), path));
    try {
      const module = await SandboxedNodes.open(posix.basename(main), { label: (path) => path, read }, false);
      const metered: NodeSource = {
        names: module.names,
        supports: (asked) => module.supports(asked),
        reload: () => module.reload(),
        drive: (...given) => limit.check().then(() => module.drive(...given)),
      };
      return (await conformSource(metered)).nodes;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return `${main} did not load: ${shortened([formatDiagnostic(error.diagnostics[0]!)])[0]}`;
    }
  }),
);
