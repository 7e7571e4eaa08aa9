// BehaviorTree.CPP files in which every node can be ticked and every key is used, and all the ways to change one in one place.
import fc from "fast-check";

const element = (tag, attributes = {}, ...children) => ({ tag, attributes, children });
const COMPOSITES = ["Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback"];

export function print({ attributes, children, tag }) {
  const start = [tag, ...Object.entries(attributes).map(([name, value]) => `${name}="${String(value)}"`)].join(" ");
  return `<${start}>${children.map(print).join("\n")}</${tag}>`;
}

const value = fc.constantFrom("{a}", "{b}", "{@a}", "=", "home", "1");
const action = fc.record({ in: value, out: fc.constantFrom("{a}", "{b}") }).map((ports) => element("Act", ports));
const before = (first) => fc.tuple(first, action).map((children) => element("Sequence", {}, ...children));

/** Each can succeed, fail and run, so that no sibling is out of reach. */
const tickable = fc.oneof(
  action,
  before(value.map((given) => element("Check", { in: given }))),
  before(fc.constant(element("See", { out: "{b}" }))),
  before(fc.constantFrom("dock", "{b}").map((given) => element("SetBlackboard", { output_key: "a", value: given }))),
  action.map((child) => element("Inverter", {}, child)),
  action.map((child) => element("Timeout", { msec: "120" }, child)),
  fc
    .tuple(fc.constantFrom("IfThenElse", "WhileDoElse"), action)
    .map(([tag, test]) => element(tag, {}, test, element("Lift"), ...(tag === "WhileDoElse" ? [element("Drop")] : []))),
);

const untickable = fc.oneof(
  fc.constantFrom(
    element("Script", { code: "a:=1" }),
    element("Lift", { _skipIf: "a==1" }),
    element("SubTree", { ID: "Elsewhere", _autoremap: "true" }),
    element("SubTreePlus", { ID: "Hidden", __autoremap: "true" }),
  ),
  fc.tuple(action, action).map((children) => element("RoundRobin", {}, ...children)),
);

const remapping = fc.record(
  {
    a: fc.constantFrom("{x}", "{@x}", "x"),
    b: fc.constantFrom("{y}", "x"),
    _autoremap: fc.constant("true"),
    __shared_blackboard: fc.constant("true"),
  },
  { requiredKeys: ["a"] },
);

const port = (tag, name, more = {}) => element(tag, { name, type: "std::string", ...more });
const MODEL = element(
  "TreeNodesModel",
  {},
  element("Action", { ID: "Act" }, port("input_port", "in"), port("output_port", "out")),
  element("Action", { ID: "Carry" }, ...["a", "b", "c"].map((key) => port("input_port", key, { default: `{${key}}` }))),
  element("Condition", { ID: "Check" }, port("input_port", "in")),
  element("Condition", { ID: "See" }, port("output_port", "out")),
);

function branches(...kinds) {
  return fc.array(fc.oneof(...kinds), { minLength: 1, maxLength: 2 });
}

export const xmlFile = fc
  .record({
    format: fc.constantFrom("4", "4", "3", undefined),
    tags: fc.array(fc.constantFrom(...COMPOSITES), { minLength: 2, maxLength: 2 }),
    main: branches({ arbitrary: tickable, weight: 5 }, { arbitrary: untickable, weight: 1 }),
    inner: branches({ arbitrary: tickable, weight: 9 }, { arbitrary: untickable, weight: 1 }),
    ports: remapping,
  })
  .map(({ format, inner, main, ports, tags }) => {
    const tree = (ID, root) => element("BehaviorTree", { ID }, root);
    const isHiddenUsed = [...main, ...inner].some(({ tag }) => tag === "SubTreePlus");
    return structuredClone(
      element(
        "root",
        { main_tree_to_execute: "Main", ...(format && { BTCPP_format: format }) },
        tree("Main", element(tags[0], {}, element("SubTree", { ID: "Inner", ...ports }), ...main)),
        tree("Inner", element(tags[1], {}, element("Carry"), ...inner)),
        tree(isHiddenUsed ? "Hidden" : "Unused", element("Sequence", {}, element("Lift"), element("Drop"))),
        MODEL,
      ),
    );
  });

const ADDED = {
  name: "label",
  _description: "note",
  _autoremap: "true",
  __shared_blackboard: "true",
  _odd: "1",
  odd: "1",
};

function otherValues(name, old) {
  if (name === "BTCPP_format") return [old === "4" ? "3" : "4"];
  if (name === "msec") return ["110", "120.0"];
  if (old === "true") return ["false"];
  const key = /^\{(.*)\}$/.exec(old)?.[1];
  return [
    `${old}2`,
    ...(key ? ["{other}", `$${old}`, key, key.startsWith("@") ? `{${key.slice(1)}}` : `{@${key}}`] : []),
  ];
}

/** Each has the changed file, and says where it was changed: the element, those above it, and any attribute. */
export function changesTo(file) {
  function changesAt(node, path, rebuild) {
    const { attributes, children, tag } = node;
    const change = (how, copy, attribute) => ({ how, attribute, node, path, changed: rebuild(copy) });
    const withAttribute = (name, given) => {
      const entries = Object.entries({ ...attributes, [name]: given }).filter(([, one]) => one !== undefined);
      return change(`${name}=${given}`, [{ ...node, attributes: Object.fromEntries(entries) }], name);
    };
    const tags =
      COMPOSITES.includes(tag) || tag === "IfThenElse" ? COMPOSITES.filter((one) => one !== tag) : [`${tag}2`];
    return [
      ...(path.length > 0 ? [change("deleted", []), ...tags.map((one) => change(one, [{ ...node, tag: one }]))] : []),
      ...Object.entries(attributes).flatMap(([name, old]) =>
        [undefined, ...otherValues(name, old)].map((given) => withAttribute(name, given)),
      ),
      ...Object.entries(ADDED).flatMap(([name, given]) => (name in attributes ? [] : withAttribute(name, given))),
      ...children.flatMap((child, index) =>
        changesAt(child, [...path, node], (copy) =>
          rebuild([{ ...node, children: children.toSpliced(index, 1, ...copy) }]),
        ),
      ),
    ];
  }
  return changesAt(file, [], ([copy]) => copy);
}
