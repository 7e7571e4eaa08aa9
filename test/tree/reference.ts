// The semantics once more, written for the eye and not for speed. It shares no code with the engine.
// It reads trees in their long form, `{ type: { ...options, child | children } }`, and keeps all state in tables by path.

const OPPOSITE = { S: "F", F: "S", R: "R" };

export function referenceTrace(root, script, tickCount, random) {
  const running = new Set();
  const progress = new Map();
  const rests = new Map();
  const blackboard = new Map();
  const numberAt = (key) => (typeof blackboard.get(key) === "number" ? blackboard.get(key) : 0);
  const turns = new Map();
  let now;
  let events;

  function parse(node, path) {
    const [[type, options]] = Object.entries(node);
    const children = (options.children ?? (options.child ? [options.child] : [])).map((child, index) =>
      parse(child, `${path}/${index}`),
    );
    return { type, options, children, path, ticks: Math.round(options.seconds * 20) };
  }

  function tick(node) {
    if (!progress.has(node.path)) progress.set(node.path, { started: now, position: 0, count: 0, results: [] });
    const result = decide(node, progress.get(node.path));
    if (node.children.length === 0) events.push(`${node.type}:${result}`);
    if (result === "R") running.add(node.path);
    else finish(node);
    return result;
  }

  function finish(node) {
    node.children.forEach(halt);
    running.delete(node.path);
    progress.delete(node.path);
  }

  function halt(node) {
    if (!running.has(node.path)) return;
    if (node.children.length === 0) events.push(`halt:${node.type}`);
    finish(node);
  }

  function shuffle({ children, options }) {
    const weightOf = (child) => options.weights?.[children.indexOf(child)] ?? 1;
    let left = children.filter((child) => weightOf(child) > 0);
    const order = [];
    while (left.length > 0) {
      const tickets = left.flatMap((child) => Array.from({ length: weightOf(child) }, () => child));
      const drawn = tickets[Math.floor(random() * tickets.length)];
      order.push(drawn);
      left = left.filter((child) => child !== drawn);
    }
    return order;
  }

  function decide(node, state) {
    const { type, options, children, path, ticks } = node;
    const [child] = children;
    const onward = /sequence/i.test(type) ? "S" : "F";
    switch (type) {
      case "sequence":
      case "selector":
        for (const each of children) {
          const result = tick(each);
          if (result === onward) continue;
          children.filter((other) => other !== each).forEach(halt);
          return result;
        }
        return onward;
      case "memorySequence":
      case "memorySelector":
      case "randomSequence":
      case "randomSelector":
        state.order ??= type.startsWith("random") ? shuffle(node) : children;
        for (; state.position < state.order.length; state.position++) {
          const result = tick(state.order[state.position]);
          if (result !== onward) return result;
        }
        return onward;
      case "stepSequence":
      case "stepSelector": {
        const result = tick(children[state.position]);
        if (result !== onward) return result;
        state.position++;
        return state.position === children.length ? onward : "R";
      }
      case "parallel": {
        state.results = children.map((each, index) =>
          ["S", "F"].includes(state.results[index]) ? state.results[index] : tick(each),
        );
        const count = (letter) => state.results.filter((result) => result === letter).length;
        const needed = options.successes ?? children.length;
        if (count("F") >= (options.failures ?? 1) || count("S") + count("R") < needed) return "F";
        return count("S") >= needed ? "S" : "R";
      }
      case "not":
        return OPPOSITE[tick(child)];
      case "succeed":
        return tick(child) === "R" ? "R" : "S";
      case "fail":
        return tick(child) === "R" ? "R" : "F";
      case "forever":
        tick(child);
        return "R";
      case "repeatUntilFail":
        return tick(child) === "F" ? "F" : "R";
      case "repeat":
      case "retry": {
        const result = tick(child);
        if (result !== (type === "repeat" ? "S" : "F")) return result;
        state.count++;
        return state.count === options.times ? result : "R";
      }
      case "timeout": {
        const result = tick(child);
        return result === "R" && now - state.started >= ticks ? "F" : result;
      }
      case "cooldown":
      case "throttle": {
        const rest = rests.get(path);
        if (rest && now - rest.since < ticks) return type === "cooldown" ? "F" : rest.result;
        const result = tick(child);
        if (result === "S" || (result === "F" && type === "throttle")) rests.set(path, { since: now, result });
        return result;
      }
      case "record": {
        const result = tick(child);
        if (result === "R") return "R";
        blackboard.set(options.key, result === "S");
        return "S";
      }
      case "Success":
        return "S";
      case "Failure":
        return "F";
      case "Wait":
        return now - state.started >= ticks ? "S" : "R";
      case "Chance":
        return random() < options.probability ? "S" : "F";
      case "Set":
        blackboard.set(options.key, options.value ?? true);
        return "S";
      case "Is":
        return (blackboard.get(options.key) ?? false) === (options.value ?? true) ? "S" : "F";
      case "Add":
        blackboard.set(options.key, numberAt(options.key) + (options.amount ?? 1));
        return "S";
      case "AtLeast":
        return numberAt(options.key) >= (options.amount ?? 1) ? "S" : "F";
      default: {
        const turn = turns.get(type) ?? 0;
        turns.set(type, turn + 1);
        return script[type][turn] ?? script[type].at(-1);
      }
    }
  }

  const tree = parse(root, "");
  return Array.from({ length: tickCount }, (_, index) => {
    now = index;
    events = [];
    const result = tick(tree);
    return [...events, "=>", result].join(" ");
  });
}
