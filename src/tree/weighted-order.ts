/** Up to this many weights are added from left to right. More are added in groups, and groups of groups. */
const GROUP = 16;

/**
 * Draws indexes without replacement, each in proportion to the weights left. It takes one random number for each index
 * that has any weight, and time in proportion to n log n.
 */
export function weightedOrder(weights: readonly number[], random: () => number): number[] {
  // The first layer is the weights. Each later one holds the sums of the groups of the one before.
  const layers = [[...weights]];
  for (let below = layers[0]!; below.length > 1; layers.push(below))
    below = Array.from({ length: Math.ceil(below.length / GROUP) }, (_, group) => sumOf(below, group));

  const total = layers.at(-1)!;
  const order: number[] = [];
  while (total[0]! > 0) {
    const index = findTicket(layers, random() * total[0]!);
    order.push(index);
    layers[0]![index] = 0;
    for (let layer = 1, group = index; layer < layers.length; layer++) {
      group = Math.floor(group / GROUP);
      layers[layer]![group] = sumOf(layers[layer - 1]!, group);
    }
  }
  return order;
}

function sumOf(weights: readonly number[], group: number): number {
  const end = Math.min(weights.length, (group + 1) * GROUP);
  let sum = 0;
  for (let index = group * GROUP; index < end; index++) sum += weights[index]!;
  return sum;
}

/** The first index at which the running sum passes the ticket. If rounding keeps it from passing, the last with any weight. */
function findTicket(layers: readonly (readonly number[])[], ticket: number): number {
  let found = 0;
  let before = 0;
  for (let layer = layers.length - 2; layer >= 0; layer--) {
    const weights = layers[layer]!;
    const end = Math.min(weights.length, (found + 1) * GROUP);
    for (let index = found * GROUP, reached = before; index < end && reached <= ticket; reached += weights[index++]!) {
      if (weights[index] === 0) continue;
      found = index;
      before = reached;
    }
  }
  return found;
}
