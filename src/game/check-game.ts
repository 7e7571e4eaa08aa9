import { GameError } from "../base/errors.ts";
import { mapValues } from "../base/map-values.ts";
import { quote } from "../base/wording.ts";
import type { Observer } from "../tree/agent.ts";
import { definitionsOf } from "../tree/core.ts";
import { isLeaf, needsNoOptions } from "../tree/definition.ts";
import { plainNode } from "../tree/document.ts";
import { type Bot, botOf, idleBot } from "./bot.ts";
import type { Game, Level } from "./contract.ts";
import { declarationProblems } from "./declaration.ts";
import { Episode, type Spawn } from "./episode.ts";
import { blamingGame } from "./faults.ts";
import type { Request } from "./play.ts";
import { type Role, roleOf, seatsOf } from "./role.ts";

export interface GameCheckOptions {
  /** The game's built-in ones by default. */
  readonly levels?: readonly Level[];
  /** Played besides some random trees. A good bot takes the check to parts of the game that those never reach. */
  readonly bots?: readonly Bot[];
  /** 3 by default. */
  readonly seeds?: number;
}

/** The contract test. It throws a `GameError` if the game's episodes depend on anything but their level, seed and bot. */
export function checkGame(game: Game, { levels, bots = [], seeds = 3 }: GameCheckOptions = {}): void {
  const [problem] = declarationProblems(game);
  if (problem) throw new GameError(problem);
  const played = levels ?? Object.entries(game.levels).map(([name, data]) => ({ ...data, name }));
  const lineups = [0, 1].map((which) => mapValues(seatsOf(game), (role) => randomBots(roleOf(game, role))[which]!));
  const given = bots.flatMap((bot) => bot.role.seats.map((seat) => ({ ...lineups[0], [seat]: bot })));
  const requests = [...given, ...lineups].flatMap((lineup) =>
    played.flatMap((level) => Array.from({ length: seeds }, (_, seed) => ({ lineup, level, seed }))),
  );
  blamingGame(game, () =>
    withoutChance(() => {
      const first = requests.map((request) => historyOf(game, request));
      // The second pass goes backward, so that each episode follows another one than it did before.
      for (const [index, request] of [...requests.entries()].reverse()) {
        const again = historyOf(game, request);
        const tick = again.findIndex((line, place) => line !== first[index]![place]);
        if (tick >= 0)
          throw new GameError(
            `seed ${request.seed} of ${request.level.name} played differently a second time, from tick ${tick}. The game keeps state between episodes, or is not deterministic. Make all of its state in start.`,
          );
      }
    }),
  );
}

/** Between them, these tick every leaf that needs no option. */
function randomBots(role: Role): Bot[] {
  const leaves = definitionsOf(role.nodes)
    .filter((definition) => isLeaf(definition) && needsNoOptions(definition))
    .map(({ name }) => plainNode(name));
  if (leaves.length === 0) return [idleBot(role), idleBot(role)];
  const everyLeaf = plainNode("randomSequence", ...leaves.map((leaf) => plainNode("succeed", leaf)));
  return [everyLeaf, plainNode("randomSelector", ...leaves)].map((tree) => botOf(role, tree));
}

/** What happened in each tick, and then the rows. */
function historyOf(game: Game, { level, lineup, seed }: Omit<Request, "measured">): string[] {
  const levelBefore = JSON.stringify(level);
  const [seats, unticked] = [Object.keys(lineup), new Set(Object.keys(lineup))];
  let statuses = "";
  const observerOf = ({ seat }: Spawn): Observer => ({
    ticked: (_node, status) => [(statuses += status[0]), unticked.delete(seat)],
  });
  const episode = new Episode(game, level, seed, { lineup, observerOf });
  const history: string[] = [];
  while (!episode.hasEnded) {
    statuses = "";
    episode.step();
    history.push(statuses + JSON.stringify(seats.map((seat) => episode.match.measures(seat))));
  }
  for (const seat of unticked)
    throw new GameError(
      `no agent of the seat ${quote(seat)} was ever ticked. Spawn one in start, and tick it in step.`,
    );
  if (JSON.stringify(level) !== levelBefore)
    throw new GameError(
      `an episode changed the level ${level.name}, and so keeps state for the next. Copy what start will change.`,
    );
  return [...history, JSON.stringify(seats.map((seat) => episode.rowOf(seat, "", "")))];
}

/** Makes the usual sources of chance throw, so that the fault has a file and a line. */
function withoutChance(work: () => void): void {
  const sources = [
    [globalThis.Math, "Math", "random"],
    [globalThis.Date, "Date", "now"],
    [globalThis.performance, "performance", "now"],
  ] as const;
  const originals = sources.map(([owner, , method]) => ({ [method]: owner[method as never] }));
  for (const [owner, name, method] of sources) {
    function refuse(): never {
      throw new Error(`${name}.${method} is not deterministic. Use new Random(seed), and count ticks for time.`);
    }
    Object.assign(owner, { [method]: refuse });
  }
  try {
    work();
  } finally {
    sources.forEach(([owner], index) => Object.assign(owner, originals[index]));
  }
}
