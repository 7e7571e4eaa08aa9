import { type Bot, idleBot } from "./bot.ts";
import type { Host, SeatAgent } from "./contract.ts";
import { Episode, type Spawn, type TreeController } from "./episode.ts";
import { requestFor, type Round } from "./matchup.ts";
import { playableTree } from "./own-leaves.ts";
import type { Role } from "./role.ts";

/** What a learner chooses between, and how many agents it chooses for. */
export interface LearnerPlan {
  readonly role: Role;
  readonly choices: readonly (readonly Bot[])[];
  /** Agents take these places in the order in which they are spawned, and go round again if there are more. */
  readonly agentCount: number;
  /** Whether one choice can read what another wrote. */
  readonly sharesBlackboard?: boolean;
}

/** One episode, in which a learner's choices take the place of a seat's tree. */
export class LearnerEpisode {
  readonly episode: Episode;
  /** For each of the learner's places, the context of its latest agent. One that is not yet spawned has none. */
  readonly contexts: unknown[] = [];
  spawnCount = 0;
  #action: readonly number[] = [];

  constructor({ agentCount, choices, role, sharesBlackboard }: LearnerPlan, round: Round, onEvent?: Host["onEvent"]) {
    const { level, lineup, seed } = requestFor(idleBot(role), round);
    const controllerOf = (spawn: Spawn, episode: Episode): SeatAgent | undefined => {
      if (spawn.seat !== round.seat) return undefined;
      const place = this.spawnCount++ % agentCount;
      this.contexts[place] = spawn.context;
      const lists = choices.map((list) => list.map((bot) => episode.treeController(playableTree(bot), spawn)));
      const written = new Map();
      if (sharesBlackboard) for (const { agent } of lists.flat()) agent.blackboard.written = written;
      return chooser(lists, (part) => this.#action[place * choices.length + part]!);
    };
    this.episode = new Episode(role.game, level, seed, { lineup, controllerOf, onEvent });
  }

  /** The action has a choice from each list for each place. `onDecided` is called before the world moves. */
  tick(action: readonly number[], onDecided?: () => void): void {
    const { episode } = this;
    this.#action = action;
    episode.step(onDecided && { tick: () => [episode.player?.tick(), onDecided()] });
  }
}

/** Ticks the chosen tree of each list. As under a selector, one that is running and no longer chosen is then halted. */
function chooser(lists: readonly (readonly TreeController[])[], choiceIn: (part: number) => number): SeatAgent {
  const running: (TreeController | undefined)[] = [];
  return {
    tick() {
      for (let part = 0; part < lists.length; part++) {
        const controller = lists[part]![choiceIn(part)]!;
        const status = controller.tick();
        if (running[part] !== controller) running[part]?.halt();
        running[part] = status === "running" ? controller : undefined;
      }
    },
    halt: () => running.splice(0).forEach((controller) => controller?.halt()),
  };
}
