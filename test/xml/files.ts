import { scratch } from "../support/files.ts";

export const [V3, V4, NONE] = [' BTCPP_format="3"', ' BTCPP_format="4"', ""];

export const xml = (body, rest = "", format = V4) =>
  `<root${format} main_tree_to_execute="Main"><BehaviorTree ID="Main">\n${body}\n</BehaviorTree>${rest}</root>`;
export const tree = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;
export const model = (body) => `<TreeNodesModel>${body}</TreeNodesModel>`;

const whole = (text) => (text.startsWith("<root") ? text : xml(text));

/** Runs `diff`. A counterexample's spec must pass on the first tree, and fail on the second. */
export async function diffOf(first, second, ...flags) {
  const folder = scratch({ "a.xml": whole(first), "b.xml": whole(second) });
  const outcome = await folder.attempt("diff", "a.xml", "b.xml", "--out", "s.yaml", ...flags);
  if (outcome.status !== 1) return outcome;
  await folder.btlab("test", "s.yaml");
  const { status } = await folder.attempt("test", "s.yaml", "--bot", "b.xml");
  if (status !== 1) throw new Error(`the second tree gave ${status} on\n${folder.read("s.yaml")}`);
  return outcome;
}

/** Runs one case of a spec. */
export function caseOf(text, fields, others = {}) {
  const spec = JSON.stringify({ bot: "t.xml", cases: [{ name: "it", ...fields }] });
  return scratch({ "t.xml": whole(text), "s.yaml": spec, ...others }).attempt("test", "s.yaml");
}
