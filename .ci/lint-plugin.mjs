import { dirname, resolve } from "node:path";

/** Each folder of src may import only those before it. So only the last two, and src/index.ts, can import a game. */
const LAYERS =
  "base stats tree cpp language analysis game files sandbox load run reports studio lab grading check games cli entry".split(
    " ",
  );

function layerOf(path) {
  const [folder, ...below] = path
    .split(/[\\/]src[\\/]/)
    .at(-1)
    .split(/[\\/]/);
  return below.length === 0 ? LAYERS.length : LAYERS.indexOf(folder);
}

const layers = {
  create(context) {
    const own = layerOf(context.filename);
    function check({ source }) {
      if (!/^\.|^btlab\b/.test(source?.value ?? "")) return;
      const other = source.value.startsWith(".")
        ? layerOf(resolve(dirname(context.filename), source.value))
        : LAYERS.length;
      if (other > own || other < 0)
        context.report({ node: source, message: "Imports point only to earlier layers; see docs/development.md." });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

// The linter can ban Math.pow, but has no rule of its own for the operator.
const noExponent = {
  create(context) {
    function check(node) {
      if (node.operator.startsWith("**"))
        context.report({ node, message: "** differs between engines. Multiply instead." });
    }
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

export default { meta: { name: "btlab" }, rules: { layers, "no-exponent": noExponent } };
