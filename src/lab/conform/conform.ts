import fc from "fast-check";
import { listed, matchName, plural, table } from "../../base/wording.ts";
import { REPLACEABLE_NODES } from "../../game/own-nodes.ts";
import type { Suite, TreeShape } from "../../sandbox/guest/drive-nodes.ts";
import type { NodeSource } from "../../sandbox/sandboxed-nodes.ts";
import type { NodeDefinition } from "../../tree/definition.ts";
import { descendants } from "../../tree/document.ts";
import { describeMismatch } from "./describe-mismatch.ts";
import { unfairnessOf } from "./fairness.ts";
import { type Aspect, type Mismatch, type Mismatches, mismatchesIn, shortestMismatchesIn } from "./judge.ts";
import { flatCases, nestedCases } from "./random-cases.ts";
import { isRandom } from "./shapes.ts";
import { shortSuitesOf } from "./short-cases.ts";

// Tests each of a module's nodes against btlab's semantics.

const RANDOM_CASES = { flat: 100, nested: 25 };
const NESTED_LAYERS = [1, 2];
/** How the error ends that a handout's stub throws. */
export const NOT_WRITTEN = "not written yet";
export const NOT_EXPORTED = "not exported";

export interface ConformOptions {
  /** False for an engine that has no halting, which is then not judged. */
  readonly halting?: boolean;
  /** For the larger cases, and for `host.random`. */
  readonly seed?: number;
  /** The names of nodes that the module must have. */
  readonly required?: readonly string[];
}

export interface NodeVerdict {
  readonly name: string;
  readonly results: "right" | "wrong";
  /** It is not judged if the results are wrong. */
  readonly halting: "right" | "wrong" | "not judged";
  /** Another node whose results it has. */
  readonly behavesAs?: string;
  /** It is still the stub that a handout gave. */
  readonly isStub?: boolean;
  /** The shortest counterexample. Empty if there is none. */
  readonly lines: readonly string[];
}

export interface Conformance {
  readonly agrees: boolean;
  readonly nodes: readonly NodeVerdict[];
  /** The whole report. */
  readonly lines: readonly string[];
}

type Findings = Partial<Record<Aspect, readonly string[]>> & { behavesAs?: string; isStub?: boolean };

export function nodesIn({ names }: NodeSource): NodeDefinition[] {
  return REPLACEABLE_NODES.filter(({ name }) => names.includes(name));
}

export async function conformSource(
  source: NodeSource,
  { halting = true, required = [], seed = 1 }: ConformOptions = {},
): Promise<Conformance> {
  const tester = new Tester(source, seed, halting ? ["results", "halting"] : ["results"]);
  const findings = new Map<NodeDefinition, Findings>();
  for (const node of nodesIn(source)) findings.set(node, await tester.alone(node));

  // Only nodes that are right alone are nested, so that one mistake is not laid at another's door.
  for (const layers of NESTED_LAYERS) {
    const sound = [...findings].filter(([node, { results }]) => !results && !isRandom(node));
    const halters = sound.filter(([, found]) => !found.halting);
    for (const [node, found] of sound) {
      const others = (found.halting ? sound : halters).map(([other]) => other);
      const more = await tester.sampled(node, sampleOf(node, others, layers, seed), found);
      findings.set(node, { ...more, ...found });
    }
  }

  const nodes = [...findings].map(([{ name }, found]): NodeVerdict => ({
    name,
    results: found.results ? "wrong" : "right",
    halting: found.results || !halting ? "not judged" : found.halting ? "wrong" : "right",
    ...(found.behavesAs && { behavesAs: found.behavesAs }),
    ...(found.isStub && { isStub: true }),
    lines: found.results ?? found.halting ?? [],
  }));
  const wanted = REPLACEABLE_NODES.flatMap(({ name }) => (matchName(name, required) ? name : []));
  const isComplete = nodes.length > 0 && wanted.every((name) => source.names.includes(name));
  const agrees = isComplete && nodes.every(({ lines }) => lines.length === 0);
  return { agrees, nodes, lines: reportOn(nodes, wanted, source.names) };
}

interface Sample {
  readonly cases: fc.Arbitrary<Suite>;
  readonly settings: { readonly seed: number; readonly numRuns: number };
  readonly suites: readonly Suite[];
}

/** A class's modules mostly have the same nodes right, and so share these. */
const samples = new Map<string, Sample>();
const MAX_SAMPLES = 500;

export function sampleOf(
  node: NodeDefinition,
  others: readonly NodeDefinition[],
  layers: number,
  seed: number,
): Sample {
  const key = String([node.name, others.map(({ name }) => name), layers, seed]);
  if (!samples.has(key)) {
    if (samples.size >= MAX_SAMPLES) samples.clear();
    const cases = layers === 0 ? flatCases(node) : nestedCases(node, others, layers);
    const settings = { seed, numRuns: layers === 0 ? RANDOM_CASES.flat : RANDOM_CASES.nested, unbiased: true };
    samples.set(key, { cases, settings, suites: fc.sample(cases, settings) });
  }
  return samples.get(key)!;
}

class Tester {
  readonly #source: NodeSource;
  readonly #seed: number;
  readonly #aspects: readonly Aspect[];

  constructor(source: NodeSource, seed: number, aspects: readonly Aspect[]) {
    this.#source = source;
    this.#seed = seed;
    this.#aspects = aspects;
  }

  async alone(node: NodeDefinition): Promise<Findings> {
    const suites = await this.#supported(shortSuitesOf(node));
    if (suites.length === 0) return { results: ["The module supports none of the cases."] };
    const short = await shortestMismatchesIn(this.#source, suites, this.#seed, node.name);
    if (short.results?.fault?.endsWith(NOT_WRITTEN)) return { results: [short.results.fault], isStub: true };
    let found: Findings = {};
    for (const aspect of this.#aspects) if (short[aspect]) found[aspect] = await this.#describe(node, short[aspect]);
    if (short.results) return { ...found, behavesAs: await this.#lookalikeOf(node, short.results) };
    found = { ...(await this.sampled(node, sampleOf(node, [], 0, this.#seed), found)), ...found };
    if (found.results || !isRandom(node)) return found;
    const unfair = await unfairnessOf(this.#source, node, this.#seed);
    for (const aspect of this.#aspects) found[aspect] ??= unfair[aspect];
    return { ...found, behavesAs: found.results && (await this.#lookalikeOf(node)) };
  }

  /** The cases are tried all at once, which is quick. Only if one fails does fast-check go through them, to shrink it. */
  async sampled(node: NodeDefinition, { cases, settings, suites }: Sample, known: Findings): Promise<Findings> {
    const tried = async (some: readonly Suite[]): Promise<Mismatches> =>
      mismatchesIn(this.#source, await this.#supported(some), this.#seed, node.name);
    const all = await tried(suites);
    const aspect = this.#aspects.find((one) => all[one] && !known[one]);
    if (!aspect) return {};
    let smallest = all[aspect]!;
    const holds = async (suite: Suite): Promise<boolean> => {
      const own = (await tried([suite]))[aspect];
      if (own) smallest = own;
      return !own;
    };
    // A fault such as an endless loop takes long each time that it is met.
    if (smallest.fault === undefined) await fc.check(fc.asyncProperty(cases, holds), settings);
    return { [aspect]: await this.#describe(node, smallest) };
  }

  /** The run is tried again by itself, since what earlier runs left in the module's variables may be the whole cause. */
  async #describe(node: NodeDefinition, mismatch: Mismatch): Promise<string[]> {
    const source = this.#source;
    if (!source.reload || mismatch.fault !== undefined || isRandom(node)) return describeMismatch(node, mismatch);
    source.reload();
    const { halting, results } = await mismatchesIn(source, [mismatch.suite], this.#seed, node.name);
    return describeMismatch(node, mismatch, !(results ?? halting));
  }

  /** Another node, with the same options, whose results this one has in every short scenario. */
  async #lookalikeOf(node: NodeDefinition, mismatch?: Mismatch): Promise<string | undefined> {
    const optionsOf = (one: NodeDefinition): string =>
      String(Object.keys(one.options).filter((key) => key !== "weights"));
    const retyped = (suites: readonly Suite[], type: string): Suite[] =>
      suites.map((suite) => ({ ...suite, trees: suite.trees.map((tree) => ({ ...tree, type })) }));
    const asOwn: NodeSource = {
      ...this.#source,
      drive: (suites, seed) => this.#source.drive(retyped(suites, node.name), seed, node.name),
    };
    for (const other of REPLACEABLE_NODES) {
      if (other === node || other.kind !== node.kind || optionsOf(other) !== optionsOf(node) || isRandom(other))
        continue;
      const fits = async (suites: readonly Suite[]): Promise<boolean> =>
        !(await mismatchesIn(asOwn, suites, this.#seed, node.name)).results;
      if (mismatch && (mismatch.fault !== undefined || !(await fits(retyped([mismatch.suite], other.name))))) continue;
      if (await fits(shortSuitesOf(other))) return other.name;
    }
    return undefined;
  }

  async #supported(suites: readonly Suite[]): Promise<readonly Suite[]> {
    const nodesOf = ({ trees }: Suite): TreeShape[] =>
      trees.flatMap((tree) => descendants(tree)).filter(({ type }) => type);
    if (!this.#source.names.includes("supports")) return suites;
    const asked = suites.flatMap(nodesOf);
    const answers = await this.#source.supports(
      asked.map(({ children, options, type }) => [type!, options!, children.length]),
    );
    const declined = new Set(asked.filter((_, index) => !answers[index]));
    return suites.filter((suite) => nodesOf(suite).every((shape) => !declined.has(shape)));
  }
}

export function describeVerdict({ behavesAs, halting, isStub, name, results }: NodeVerdict): string {
  if (isStub) return NOT_WRITTEN;
  if (results === "wrong") return behavesAs ? `wrong: this ${name} behaves as ${behavesAs}` : "wrong results";
  return { right: "right", wrong: "right results, but wrong halting", "not judged": "right results" }[halting];
}

function reportOn(nodes: readonly NodeVerdict[], required: readonly string[], exported: readonly string[]): string[] {
  const missing = required.filter((name) => !exported.includes(name));
  const known = REPLACEABLE_NODES.map(({ name }) => name);
  const misnamed = exported.flatMap((name) => {
    const meant = REPLACEABLE_NODES.find((node) => matchName(name, [node.name, ...(node.knownAs ?? [])]));
    return meant && !exported.includes(meant.name)
      ? `${name} was not tested. To have that done, export it as ${meant.name}.`
      : [];
  });
  if (nodes.length === 0) return [...misnamed, `It exports none of btlab's nodes, which are ${listed(known)}.`];
  const untested = known.filter((name) => !exported.includes(name));
  const wrong = nodes.filter(({ lines }) => lines.length > 0);
  return [
    ...wrong
      .filter(({ isStub }) => !isStub)
      .flatMap((node) => [`${node.name}: ${describeVerdict(node)}`, ...node.lines.map((line) => `  ${line}`), ""]),
    ...table(
      [...nodes.map((node) => [node.name, describeVerdict(node)]), ...missing.map((name) => [name, NOT_EXPORTED])],
      2,
    ),
    "",
    ...misnamed,
    ...(required.length === 0 && untested.length > 0 ? [`It does not export ${listed(untested, "or")}.`] : []),
    `${nodes.length - wrong.length} of ${plural(nodes.length + missing.length, "node agrees", "nodes agree")} with btlab.`,
  ];
}
