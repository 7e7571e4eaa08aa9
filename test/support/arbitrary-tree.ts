import fc from "fast-check";
import { isLeaf } from "../../src/tree/definition.ts";

function arbitraryValue(option, childCount) {
  if (option.type === "flag") return fc.boolean();
  if (option.type === "value") return fc.constantFrom(true, false, 1, "on");
  if (option.choices) return fc.constantFrom(...option.choices);
  if (option.type === "name")
    return option.of === "host object" ? fc.constantFrom("pistol", "cannon") : fc.constantFrom("x", "y");
  if (option.type === "weights") {
    return fc
      .array(fc.nat(3), { minLength: childCount, maxLength: childCount })
      .filter((weights) => weights.some(Boolean));
  }
  if (option.description.startsWith("how long") && option.whole) return fc.constantFrom(0, 50, 100);
  if (option.whole) return fc.integer({ min: 1, max: option.max === "children" ? childCount : 3 });
  if (option.max === 1) return fc.constantFrom(0, 0.3, 0.7, 1);
  return option.max === 3600 ? fc.constantFrom(0, 0.05, 0.1, 0.2) : fc.constantFrom(1, 4, 8);
}

function arbitraryOptions(definition, childCount) {
  const options = Object.entries(definition.options);
  return fc
    .record(Object.fromEntries(options.map(([name, option]) => [name, arbitraryValue(option, childCount)])), {
      requiredKeys: options.filter(([, option]) => option.default === undefined).map(([name]) => name),
    })
    .map((values) => ({ ...values }));
}

/** Trees as a file holds them, always in the long form: `{ type: { ...options, child | children } }`. */
export function arbitraryTree(definitions, maxDepth = 4) {
  const leaves = fc.oneof(
    ...definitions.filter(isLeaf).map((leaf) => arbitraryOptions(leaf, 0).map((options) => ({ [leaf.name]: options }))),
  );
  const branches = definitions.filter((definition) => !isLeaf(definition));
  const ofKind = (kind) => branches.filter((branch) => branch.kind === kind);

  function over(child) {
    const composites = ofKind("composite").map((branch) =>
      fc
        .array(child, { minLength: 1, maxLength: 4 })
        .chain((children) =>
          arbitraryOptions(branch, children.length).map((options) => ({ [branch.name]: { ...options, children } })),
        ),
    );
    const decorators = ofKind("decorator").map((branch) =>
      fc
        .tuple(arbitraryOptions(branch, 1), child)
        .map(([options, only]) => ({ [branch.name]: { ...options, child: only } })),
    );
    return fc.oneof(...[composites, decorators].filter((kind) => kind.length > 0).map((kind) => fc.oneof(...kind)));
  }

  let tree = leaves;
  for (let depth = 1; depth < maxDepth; depth++) tree = fc.oneof(leaves, { arbitrary: over(tree), weight: 2 });
  return over(tree);
}
