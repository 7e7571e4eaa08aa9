/** Something went wrong that is neither the user's input nor a bot's play. */
export class HarnessError extends Error {}

/** One batch failed. Others may still be played. */
export class WorkerError extends HarnessError {}

/** An episode could not be finished, through no fault of its play. It is never a row, and never decides a grade. */
export class EpisodeError extends WorkerError {
  /** The message without the episode, whose level and seed may be secret. */
  readonly reason: string;

  constructor(reason: string, episode?: string) {
    super(episode === undefined ? reason : `${episode}: ${reason}`);
    this.reason = reason;
  }
}

/** A bot took too long, which depends on the machine. */
export class OvertimeError extends EpisodeError {}

/** A user's game threw, or broke its contract. */
export class GameError extends EpisodeError {}

/** A fault in a bot's own code. It ends that episode as an `error`. */
export class BotError extends Error {}

/** The user pressed Ctrl-C. */
export class Interrupted extends Error {}
