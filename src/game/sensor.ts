import type { Agent } from "../tree/agent.ts";
import { type Bot, treeOf } from "./bot.ts";
import type { Episode } from "./episode.ts";
import type { Learner } from "./learner.ts";
import type { Round } from "./matchup.ts";
import type { Role } from "./role.ts";

/** A game's measures have no bounds of their own. */
const MEASURE_LIMIT = 1e9;

/** What a learner observes of one agent: the conditions, then the role's figures or measures, then any rich entries. */
export class Sensor {
  readonly names: readonly string[];
  readonly low: number;
  readonly high: number;
  readonly #role: Role;
  readonly #figures: readonly ((context: never) => number)[] | undefined;
  readonly #rich: Learner["rich"];
  readonly #asked: readonly Bot[];
  #conditions: Agent[] = [];

  constructor(role: Role, conditions: readonly Bot[], observation: string) {
    const { figures, rich } = role.learner ?? {};
    if (observation !== "basic" && !(observation === "rich" && rich))
      throw new RangeError(`This role has no ${observation} observation.`);
    this.#role = role;
    this.#asked = conditions;
    this.#figures = figures && Object.values(figures);
    this.#rich = observation === "rich" ? rich : undefined;
    this.names = [
      ...conditions.map(({ name }) => name),
      ...Object.keys(figures ?? role.measures),
      ...(this.#rich?.names ?? []),
    ];
    [this.low, this.high] = figures ? [this.#rich ? -1 : 0, 1] : [-MEASURE_LIMIT, MEASURE_LIMIT];
  }

  write(
    { game, match, ticks }: Episode,
    { seat, seed }: Round,
    context: unknown,
    entries: Float32Array,
    start: number,
  ): void {
    if (this.#conditions[0]?.context !== context)
      this.#conditions = this.#asked.map((bot) => treeOf(bot).createAgent(context, { seed }));
    let index = start;
    for (const condition of this.#conditions)
      entries[index++] = Number(condition.tickAt(ticks / game.ticksPerSecond) === "success");
    if (this.#figures) for (const figure of this.#figures) entries[index++] = figure(context as never);
    else {
      const measures = match.measures(seat);
      for (const name of Object.keys(this.#role.measures)) entries[index++] = measures[name]!;
    }
    this.#rich?.write(context as never, entries.subarray(index, start + this.names.length));
  }
}
