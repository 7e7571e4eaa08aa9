import type { Explorable } from "../../analysis/explore/model.ts";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { HarnessError } from "../../base/errors.ts";
import { Random } from "../../base/random.ts";
import { isBuiltIn } from "../../language/built-in.ts";
import { obstacleOf } from "../../language/obstacle.ts";
import type { Subject } from "../../load/subject.ts";
import type { Agent, Observer, SavedAgent } from "../../tree/agent.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants, nameOf } from "../../tree/document.ts";
import { type ExpandedNode, keyedNodes } from "../../tree/expand.ts";
import { standIn } from "../../tree/stand-in.ts";
import { LETTERS, type Status, STATUSES } from "../../tree/status.ts";
import { Tree } from "../../tree/tree.ts";
import { Vocabulary } from "../../tree/vocabulary.ts";
import { CannotTick, lacksScript, Script, type Scripting, type TracedTick } from "./script.ts";
import { traceXml } from "./trace-xml.ts";

type Traced = Explorable & Pick<Subject, "setup">;

/** Ticks a tree whose host's leaves are played by a script, for as long as it is asked to. */
export function trace(tree: Traced, scripting: Scripting, tickSeconds: number): Generator<TracedTick, never> {
  return (tree.dialect ? traceXml : traceOnEngine)(tree, scripting, tickSeconds);
}

function* traceOnEngine(
  { root, setup, vocabulary }: Traced,
  scripting: Scripting,
  tickSeconds: number,
): Generator<TracedTick, never> {
  const { draws, exact, from, inputs, outputs, seed, times = [] } = scripting;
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
        letter
          ? `${name} is given ${letter}, which only BehaviorTree.CPP's trees have.`
          : lacksScript(names.get(node.index)!),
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
  // Ticks of any length give nothing to round durations to.
  const roundedTo = times.length > 0 ? setup?.tickSeconds : tickSeconds;
  const options = { observer, random: () => draws[drawn++] ?? stream.next(), tickSeconds: roundedTo };
  // The host's fields need a game to read, so here they are ordinary keys.
  const agent = new Tree(cast, new Vocabulary([...vocabulary.all, ...standIns.values()])).createAgent(
    undefined,
    options,
  );
  const obstacle =
    from &&
    descendants(root)
      .map((node) => obstacleOf(node, vocabulary))
      .find(Boolean);
  if (obstacle) throw new CannotTick(obstacle);
  if (from) resume(agent, from as SavedAgent, new Tree(root, vocabulary));
  const start = times.at(-1) ?? agent.seconds;
  for (let tick = 0; ; tick++) {
    [events, notes, marks] = [[], new Map(), []];
    const usual = from || times.length > 0 ? start + (tick + 1 - times.length) * tickSeconds : tick * tickSeconds;
    const result = LETTERS[tickAt(agent, Math.max(agent.seconds, times[tick] ?? usual))];
    yield { line: [...events, "=>", result].join(" "), notes, marks };
  }
}

/** `written` is the tree before its leaves were scripted. */
function resume(agent: Agent, from: SavedAgent, written: Tree): void {
  if (from.shape !== written.shape || keyedNodes(agent.tree.root).length !== keyedNodes(written.root).length)
    throw new CannotTick("from was saved by a tree with other nodes, so this one cannot start from it.");
  try {
    agent.restore({ ...from, shape: agent.tree.shape });
  } catch (error) {
    throw new CannotTick(`from is damaged: ${(error as Error).message}`);
  }
}

/** A node of the user's own may need the context, which a trace lacks. */
function tickAt(agent: Agent, seconds: number): Status {
  try {
    return agent.tickAt(seconds);
  } catch (error) {
    throw error instanceof HarnessError ? error : new CannotTick(`a node threw ${String(error)}`);
  }
}
