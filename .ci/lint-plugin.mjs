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

export default { meta: { name: "btlab" }, rules: { "no-exponent": noExponent } };
