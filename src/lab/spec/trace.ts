import type { Explorable } from "../../analysis/explore/model.ts";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { Random } from "../../base/random.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { obstacleOf } from "../../language/obstacle.ts";
import type { Observer } from "../../tree/agent.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants, nameOf } from "../../tree/document.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { standIn } from "../../tree/stand-in.ts";
import { LETTERS, type Status, STATUSES } from "../../tree/status.ts";
import { Tree } from "../../tree/tree.ts";
import { Vocabulary } from "../../tree/vocabulary.ts";
import { CannotTick, lacksScript, Script, type Scripting, type TracedTick } from "./script.ts";
import { traceXml } from "./trace-xml.ts";

/** Ticks a tree whose host's leaves are played by a script, for as long as it is asked to. */
export function trace(tree: Explorable, scripting: Scripting, tickSeconds: number): Generator<TracedTick, never> {
  return (tree.dialect ? traceXml : traceOnEngine)(tree, scripting, tickSeconds);
}

function* traceOnEngine(
  { root, vocabulary }: Explorable,
  scripting: Scripting,
  tickSeconds: number,
): Generator<TracedTick, never> {
  const { draws, exact, inputs, outputs, seed } = scripting;
  if (inputs?.size || outputs?.size) throw new CannotTick("inputs and outputs are only for BehaviorTree.CPP's trees.");
  const signatures = signaturesOf(root, vocabulary);
  const script = new Script(scripting, signatures);
  const standIns = new Map<string, NodeDefinition>();
  const names = new Map<number, string>();

  function recast(node: ExpandedNode): ExpandedNode {
    const name = node.subtree || node.children.length === 0 ? script.nameFor(node) : undefined;
    const obstacle = name === undefined ? obstacleOf(node, vocabulary) : undefined;
    const runsItself =
      name === undefined && !obstacle && (node.children.length > 0 || isBuiltIn(vocabulary.get(node.type)));
    if (!runsItself || node.children.length === 0)
      names.set(
        node.index,
        (exact && signatures.get(node)) || (name ?? (runsItself ? node.label : undefined) ?? nameOf(node)),
      );
    if (runsItself) return { ...node, children: node.children.map(recast) };
    // The prefix keeps a label such as "sequence" from hiding a node type.
    const type = `scripted:${obstacle ? node.index : scriptKey(name ?? nameOf(node))}`;
    function tick(): Status {
      if (obstacle) throw new CannotTick(node.at ? `line ${node.at.line}: ${obstacle}` : obstacle);
      const letter = name && script.take(name);
      const status = STATUSES.find((one) => LETTERS[one] === letter);
      if (status) return status;
      throw new CannotTick(
        letter ? `${name} is given ${letter}, which only BehaviorTree.CPP's trees have.` : lacksScript(nameOf(node)),
      );
    }
    standIns.set(type, standIn(type, { tick }));
    return { ...node, type, options: {}, subtree: undefined, children: [] };
  }

  // A subtree that is tested alone has a use at the root, under the id of the main tree's own root.
  const uses = new Set(descendants(root).flatMap(({ index, subtree }) => (subtree ? index : [])));
  const cast = recast(root);
  let events: string[] = [];
  let notes = new Map<number, string>();
  let marks: TracedTick["marks"][number][] = [];
  const observer: Observer = {
    ticked({ id, index }, status) {
      notes.set(index, LETTERS[status]);
      if (!uses.has(index)) marks.push([id, status]);
      if (names.has(index)) events.push(`${names.get(index)}:${LETTERS[status]}`);
    },
    halted({ id, index }) {
      notes.set(index, notes.has(index) ? "R, then halted" : "halted");
      if (!uses.has(index)) marks.push([id, "halted"]);
      if (names.has(index)) events.push(`halt:${names.get(index)}`);
    },
  };
  const stream = new Random(seed, 0);
  let drawn = 0;
  const options = { observer, random: () => draws[drawn++] ?? stream.next(), tickSeconds };
  // The host's fields need a game to read, so here they are ordinary keys.
  const agent = new Tree(cast, new Vocabulary([...vocabulary.all, ...standIns.values()])).createAgent(
    undefined,
    options,
  );
  for (let tick = 0; ; tick++) {
    [events, notes, marks] = [[], new Map(), []];
    const result = LETTERS[agent.tickAt(tick * tickSeconds)];
    yield { line: [...events, "=>", result].join(" "), notes, marks };
  }
}
