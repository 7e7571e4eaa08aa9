// One episode, in which a learner's choices take the place of a tree.
import { inlined } from "../analysis/edit.ts";
import { memoize } from "../base/memoize.ts";
import type { Agent } from "../tree/agent.ts";
import { plainNode, type TreeNode } from "../tree/document.ts";
import { type Bot, botOf, expandBot, treeOf } from "./bot.ts";
import type { Game, Level, Match, Setup } from "./contract.ts";
import { type Duel, enemyPlacesOf, enemysOutcome, enemysRow, playersPartOf } from "./enemy-side.ts";
import { Episode, type TreeController } from "./episode.ts";
import type { EnemyPlaces } from "./extras.ts";
import { playableTree } from "./own-leaves.ts";
import type { Row } from "./row.ts";
import { rewardOf } from "./score.ts";

export interface Seat {
  readonly episode: Episode;
  /** The level as it is played. */
  readonly level: Level;
  /** What the learner's leaves are given. An enemy has none while it sleeps. */
  readonly context: unknown;
  readonly reward: number;
  measures(): ReturnType<Match["measures"]>;
  /** Plays one tick with this choice from each list. `onDecided` is called before the world moves. */
  tick(action: ArrayLike<number>, onDecided?: () => void): void;
  rowFor(name: string): Row;
}

export interface SeatPlan {
  readonly game: Game;
  readonly level: Level;
  readonly seed: number;
  readonly choices: readonly (readonly Bot[])[];
  readonly weights: Game["reward"];
  readonly onEvent?: Setup["onEvent"];
}

export function seatFor(plan: SeatPlan): Seat {
  return plan.game.playerSide ? enemysSeat(plan) : playersSeat(plan);
}

function playersSeat({ choices, game, level, onEvent, seed, weights }: SeatPlan): Seat {
  const episode = new Episode(game, level, seed, { onEvent, weights });
  const controllers = choices.map((list) => list.map((bot) => episode.controllerFor(playableTree(bot))));
  const running: (TreeController | undefined)[] = [];

  /** As under a selector, a running tree that is no longer chosen is halted after the new one is ticked. */
  function decide(action: ArrayLike<number>): void {
    for (let part = 0; part < controllers.length; part++) {
      const controller = controllers[part]![action[part]!]!;
      const status = controller.tick();
      if (running[part] !== controller) running[part]?.agent.halt();
      running[part] = status === "running" ? controller : undefined;
    }
  }
  return {
    episode,
    level,
    context: episode.match.player,
    get reward() {
      return episode.reward;
    },
    measures: () => episode.match.measures(),
    tick: (action, onDecided) =>
      episode.step({
        tick() {
          decide(action);
          onDecided?.();
        },
      }),
    rowFor: (name) => episode.rowFor(name, ""),
  };
}

const CHOICE_KEY = "learnerschoice";

/** The game ticks its enemies itself, so they get one tree, which reads the choice from the blackboard. */
const switchOver = memoize((choices: readonly Bot[]): Bot => {
  const isChosen = (value: number): TreeNode => ({ type: "Is", options: { key: CHOICE_KEY, value }, children: [] });
  const branches = choices.map((bot, index) => plainNode("sequence", isChosen(index), inlined(expandBot(bot))));
  return botOf(choices[0]!.game, plainNode("selector", ...branches));
});

/** Every enemy in the place follows the one choice. The latest to wake is the one that is observed. */
function enemysSeat({ choices, game, level: duel, onEvent, seed, weights }: SeatPlan): Seat {
  const bot = switchOver(choices[0]!);
  const { bot: opponent, level } = playersPartOf({ bot, level: duel });
  const agents: Agent[] = [];
  const createAgent: Setup["createAgent"] = (_index, tree, context, options) => {
    const agent = tree.createAgent(context, options);
    if (tree.root === treeOf(bot).root) agents.push(agent);
    return agent;
  };
  const episode = new Episode(opponent.game, level, seed, { createAgent, onEvent });
  const player = episode.controllerFor(playableTree(opponent));
  const score = (): ReturnType<EnemyPlaces["score"]> => enemyPlacesOf(game).score(episode.match, (duel as Duel).place);
  return {
    episode,
    level,
    get context() {
      return agents.at(-1)?.context;
    },
    get reward() {
      return rewardOf(game, weights, score(), episode.outcome && enemysOutcome(game, episode.outcome));
    },
    measures: () => score().measures(),
    tick(action, onDecided) {
      for (const agent of agents) agent.blackboard.set(CHOICE_KEY, action[0]!);
      episode.step({
        tick() {
          player.tick();
          onDecided?.();
        },
      });
    },
    rowFor: (name) =>
      Object.assign(enemysRow({ bot, level: duel, seed, weights }, episode), { bot: name, bot_hash: "" }),
  };
}
