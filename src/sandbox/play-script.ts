import type { Script } from "../game/bot.ts";
import { statusFrom } from "../game/own-leaves.ts";
import { playEpisode, type Request, type Result } from "../game/play.ts";
import { recorded, type Recording } from "../game/recording.ts";
import type { HostCall, LeafRunner } from "../game/script-runner.ts";
import type { Status } from "../tree/status.ts";
import { withBackstopOn } from "./backstop.ts";
import type { Sandbox } from "./sandbox.ts";
import { WarmEngine } from "./warm-engine.ts";

const QUESTIONS = ["seconds"];

/** Plays an episode whose bots have leaves of their own. Each such seat has an engine to itself, and each of its agents its own globals. */
export function playScripts(request: Request, cpuLimitSeconds: number): Promise<Result> {
  const { lineup, observe } = request;
  const seats = Object.keys(lineup).filter((seat) => lineup[seat]!.script ?? lineup[seat]!.nodes);
  function play(engines: readonly WarmEngine[]): Result {
    const recording: Recording | undefined = observe?.recording ? [] : undefined;
    const result = playEpisode(request, (seat, script) => {
      const runner = new SandboxedLeaves(engines[seats.indexOf(seat)]!, script);
      return recording
        ? recorded(
            runner,
            recording,
            script === lineup[seat]!.nodes ? QUESTIONS : lineup[seat]!.role.sandbox!.questions,
          )
        : runner;
    });
    for (const engine of engines) engine.release();
    return { ...result, ...(recording && { recording }) };
  }
  const scriptsIn = (seat: string): Script[] => [lineup[seat]!.script ?? [], lineup[seat]!.nodes ?? []].flat();
  return withBackstopOn(
    () => Promise.all(seats.map((seat) => WarmEngine.take(scriptsIn(seat)))),
    play,
    cpuLimitSeconds,
  );
}

class SandboxedLeaves implements LeafRunner {
  readonly #engine: WarmEngine;
  readonly #script: Script;
  #sandbox: Sandbox | undefined;

  constructor(engine: WarmEngine, script: Script) {
    this.#engine = engine;
    this.#script = script;
  }

  start(host: HostCall): void {
    this.#sandbox = this.#engine.open(this.#script, host);
  }

  tick(leaf: number, gameTick: number): Status {
    const declared = this.#script.leaves[leaf]!;
    return statusFrom(this.#sandbox!.call("tickLeaf", declared.where, leaf, gameTick), declared);
  }

  halt(leaf: number): void {
    this.#sandbox!.call("haltLeaf", this.#script.leaves[leaf]!.where, leaf);
  }
}
