import { Clock } from "../../analysis/explore/clock.ts";
import type { Explorable } from "../../analysis/explore/model.ts";
import { scriptKey, signaturesOf } from "../../analysis/signature.ts";
import { type Result, RESULT_LETTERS } from "../../cpp/definition.ts";
import type { Waiting } from "../../cpp/interpreter.ts";
import { compile, type Instance } from "../../cpp/program.ts";
import type { Step } from "../../cpp/routine.ts";
import { Run } from "../../cpp/run.ts";
import { nameOf } from "../../tree/document.ts";
import { CannotTick, lacksScript, LibraryThrows, Script, type Scripting, type TracedTick } from "./script.ts";

const MAX_LEAVES_A_TICK = 100_000;
const RESULTS = new Map(Object.entries(RESULT_LETTERS).map(([result, letter]) => [letter as string, result as Result]));

/** Ticks a tree as BehaviorTree.CPP does. */
export function* traceXml(
  { dialect, root, vocabulary }: Explorable,
  scripting: Scripting,
  tickSeconds: number,
): Generator<TracedTick, never> {
  const { actions, exact, inputs = new Map(), outputs = new Map() } = scripting;
  if (scripting.from ?? scripting.times) throw new CannotTick("from and times are not for BehaviorTree.CPP's trees.");
  const signatures = signaturesOf(root, vocabulary);
  const script = new Script(scripting, signatures);
  const program = compile(
    root,
    vocabulary,
    dialect!,
    (node) => (node.subtree || signatures.has(node)) && script.nameFor(node) !== undefined,
  );
  const names = program.instances.map(({ node }) => script.nameFor(node));
  const shownAs = ({ node, outside, slot }: Instance): string =>
    (exact && signatures.get(node)) || (names[slot] ?? (outside ? undefined : node.label) ?? nameOf(node));
  const writesOf = new Map(
    Array.from(outputs as NonNullable<Scripting["outputs"]>, ([name, writes]) => [scriptKey(name), writes]),
  );
  const turns = new Map<string, number>();
  let events: string[] = [];
  let notes = new Map<number, string>();
  let marks: TracedTick["marks"][number][] = [];

  function happened(instance: Instance, what: Result | "ticked" | "halted", step?: Step): void {
    const { definition, node } = instance;
    if (what === "ticked") return;
    const earlier = notes.has(node.index) ? `${notes.get(node.index)![0]}, then ` : "";
    notes.set(node.index, what === "halted" ? `${earlier}halted` : RESULT_LETTERS[what]);
    if (!node.subtree) marks.push([node.id, what]);
    if (definition.isListed && what === "halted") events.push(`halt:${shownAs(instance)}`);
    else if (what !== "halted" && step && (definition.isListed || instance.outside))
      events.push(`${shownAs(instance)}:${RESULT_LETTERS[what]}`);
  }

  const setting = { isStateful: actions === "stateful", ticksIn: new Clock(tickSeconds).ticksInTimer };
  const run = new Run(program, setting, inputs, { happened });

  function replyTo(waiting: Waiting): unknown {
    const { instance } = waiting;
    const { node, slot } = instance;
    const where = `${node.at ? `line ${node.at.line}: ` : ""}${nameOf(node)}`;
    if (waiting.kind === "throw")
      throw new LibraryThrows(`${where} throws, since ${waiting.reason}.`, events.join(" "), marks);
    if (waiting.kind === "stuck") throw new CannotTick(`${where} cannot be ticked: ${waiting.reason}.`);
    if (waiting.kind === "halt") return void events.push(`halt:${shownAs(instance)}`);
    const name = waiting.kind === "question" ? `${nameOf(node)} ${waiting.question}` : (names[slot] ?? nameOf(node));
    const letter = script.take(name);
    if (letter === undefined && waiting.kind === "question")
      throw new CannotTick(
        `${where} needs to know whether it ${waiting.question}. Give "${name}" letters under "script": S for yes, and F for no.`,
      );
    if (letter === undefined)
      throw new CannotTick(
        lacksScript(name) + (waiting.kind === "move" ? " For a node with children, [1] ticks the first of them." : ""),
      );
    const reply = RESULTS.get(letter) ?? letter;
    const allowed =
      waiting.kind === "move"
        ? waiting.moves
        : [...RESULTS.values()].slice(0, waiting.kind === "question" ? 2 : dialect!.version);
    if (!allowed.includes(reply)) throw new CannotTick(`${name} cannot take ${letter} in its script.`);
    if (waiting.kind === "question") return reply === "success";
    const key = scriptKey(writesOf.has(scriptKey(name)) ? name : nameOf(node));
    turns.set(key, (turns.get(key) ?? 0) + 1);
    run.output(instance, writesOf.get(key)?.get(turns.get(key)!) ?? {});
    return reply;
  }

  for (;;) {
    [events, notes, marks] = [[], new Map(), []];
    let waiting = run.next();
    for (let count = 0; waiting.kind !== "end"; count++) {
      if (count > MAX_LEAVES_A_TICK) throw new CannotTick("with this script, the tick never ends.");
      waiting = run.next(replyTo(waiting));
    }
    yield {
      line: [...events, "=>", RESULT_LETTERS[waiting.result]].join(" "),
      notes,
      marks,
      blackboard: run.blackboard,
    };
  }
}
