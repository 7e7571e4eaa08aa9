// What several nodes do with their ports.
import { type Amount, ANY_AMOUNT, type BuiltInNode, type PortDeclaration, type Result } from "../definition.ts";
import { STATUS_WORDS } from "../definition.ts";
import { ValueError } from "../value.ts";

export const COUNT: PortDeclaration = { type: "int", samples: [1, 2, 0, 3] };
export const MILLISECONDS: PortDeclaration = { type: "unsigned", samples: [100, 0] };

export function needed<Found>(found: Found | undefined, port: string): Found {
  if (found === undefined) throw new ValueError(`its port ${port} has no value of the right type`);
  return found;
}

export function statusIn(node: BuiltInNode<unknown>, port: string): Result | undefined {
  return STATUS_WORDS.get(node.text(port) ?? "");
}

export function secondsIn(node: BuiltInNode<unknown>, port: string): Amount {
  const milliseconds = needed(node.amount(port), port);
  return milliseconds === ANY_AMOUNT ? milliseconds : milliseconds / 1000;
}

/** Counts rounds up to a limit, where -1 is for ever. A count that nothing depends on is not kept. */
export interface Rounds {
  count: number;
  limit: Amount;
}

export function countRound(rounds: Rounds): void {
  if (rounds.limit !== -1 && rounds.limit !== ANY_AMOUNT) rounds.count++;
}

export function hasRoundsLeft(node: BuiltInNode<Rounds>): boolean {
  const { count, limit } = node.memory;
  return limit === ANY_AMOUNT ? node.ask("has rounds left") : limit === -1 || count < limit;
}
