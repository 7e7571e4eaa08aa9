// The textbook robot: it carries parcels from a shelf to a bench, on a battery, with slow actions that can fail.
import { defineGame, Random } from "btlab/game";
import { action, condition, fraction } from "btlab/tree";

const TICKS_PER_SECOND = 4;
const METRES_PER_SECOND = 1;
const HANDLING_SECONDS = 2;
const CHARGE_PER_SECOND = 0.1;
const PLACES = { shelf: { x: 0, y: 0 }, bench: { x: 12, y: 0 }, dock: { x: 6, y: 4 } };
type Place = keyof typeof PLACES;

interface Level {
  parcels: number;
  timeLimitSeconds: number;
  /** The share of a full battery that a second takes, and the chances of a failed grip and, each second, of a drop. */
  drain: number;
  fumble: number;
  drop: number;
}

class Robot {
  x = PLACES.dock.x;
  y = PLACES.dock.y;
  battery = 1;
  isHolding = false;
  picked = 0;
  delivered = 0;
  dropped = 0;
  /** What the tree has asked for in this tick. The last request counts. */
  task: Place | "charge" | undefined;
  readonly level: Level;
  readonly random: Random;

  constructor(level: Level, seed: number) {
    this.level = level;
    this.random = new Random(seed);
  }

  isAt(place: Place): boolean {
    return this.x === PLACES[place].x && this.y === PLACES[place].y;
  }

  /** One tick of the world. */
  work(seconds: number): void {
    const { level, random, task } = this;
    this.task = undefined;
    const change = task === "charge" ? CHARGE_PER_SECOND : -level.drain * 2 * random.next();
    this.battery = Math.min(1, Math.max(0, this.battery + change * seconds));
    if (task === undefined || task === "charge") return;

    const [dx, dy] = [PLACES[task].x - this.x, PLACES[task].y - this.y];
    const share = (METRES_PER_SECOND * seconds) / Math.sqrt(dx * dx + dy * dy);
    Object.assign(this, share >= 1 ? PLACES[task] : { x: this.x + dx * share, y: this.y + dy * share });
    // A dropped parcel is put back on the shelf.
    if (this.isHolding && random.next() < level.drop * seconds)
      [this.isHolding, this.dropped] = [false, this.dropped + 1];
  }
}

function goTo(name: string, place: Place) {
  return action({
    name,
    description: `Drives to the ${place}, and succeeds once it is there.`,
    tick(robot: Robot) {
      if (robot.isAt(place)) return "success";
      robot.task = place;
      return "running";
    },
  });
}

/** An action that takes time, and fails if it stops being possible meanwhile. */
function handling(
  name: string,
  description: string,
  isPossible: (robot: Robot) => boolean,
  finish: (robot: Robot) => boolean,
) {
  return action({
    name,
    description,
    start: (_robot: Robot, _options, agent) => agent.timeAfter(HANDLING_SECONDS),
    tick: (robot, _options, agent, end) => isPossible(robot) && (agent.hasReached(end) ? finish(robot) : "running"),
  });
}

const nodes = [
  condition("Holding", (robot: Robot) => robot.isHolding),
  condition({
    name: "BatteryLow",
    description: "The battery is below a share of its charge.",
    options: { below: fraction("the share of a full battery", 0.3) },
    tick: (robot: Robot, { below }) => robot.battery < below,
  }),
  goTo("GoToShelf", "shelf"),
  goTo("GoToBench", "bench"),
  goTo("GoToDock", "dock"),
  handling(
    "Pick",
    "Takes a parcel, at the shelf. Its grip may fail.",
    (robot) => robot.isAt("shelf") && !robot.isHolding,
    (robot) => {
      robot.isHolding = robot.random.next() >= robot.level.fumble;
      if (robot.isHolding) robot.picked = robot.delivered + 1;
      return robot.isHolding;
    },
  ),
  handling(
    "Place",
    "Delivers the parcel that it holds, at the bench.",
    (robot) => robot.isAt("bench") && robot.isHolding,
    (robot) => {
      robot.isHolding = false;
      robot.delivered++;
      return true;
    },
  ),
  action({
    name: "Recharge",
    description: "Is running until the battery is full. Fails away from the dock, or with a full battery.",
    tick(robot: Robot) {
      if (!robot.isAt("dock") || robot.battery === 1) return "failure";
      robot.task = "charge";
      return "running";
    },
  }),
];

export default defineGame({
  name: "robot",
  rulesVersion: 1,
  ticksPerSecond: TICKS_PER_SECOND,
  roles: { robot: { nodes } },
  measures: {
    delivered: { description: "Parcels put on the bench.", better: "more" },
    dropped: { description: "Parcels dropped on the way." },
    battery: { description: "The charge that is left.", fractional: true },
  },
  reward: { win: 100, delivered: 40, picked: 20, time: -10 },
  levels: {
    calm: { parcels: 4, timeLimitSeconds: 200, drain: 0.005, fumble: 0.2, drop: 0 },
    slippery: { parcels: 4, timeLimitSeconds: 300, drain: 0.005, fumble: 0.2, drop: 0.08 },
    draining: { parcels: 4, timeLimitSeconds: 300, drain: 0.022, fumble: 0.2, drop: 0.01 },
  },

  start(level, seed) {
    const robot = new Robot(level, seed);
    let ticks = 0;
    const timeUsed = (): number => ticks / TICKS_PER_SECOND / level.timeLimitSeconds;
    return {
      player: robot,
      step() {
        robot.work(1 / TICKS_PER_SECOND);
        ticks++;
        if (robot.delivered >= level.parcels) return "win";
        if (robot.battery === 0) return "loss";
        return timeUsed() >= 1 ? "timeout" : undefined;
      },
      measures: () => ({ delivered: robot.delivered, dropped: robot.dropped, battery: robot.battery }),
      rewardShares: (outcome) => ({
        win: Number(outcome === "win"),
        delivered: robot.delivered / level.parcels,
        picked: robot.picked / level.parcels,
        time: outcome === "loss" ? 1 : timeUsed(),
      }),
      detail: (outcome) => (outcome === "loss" ? "its battery ran flat" : "it ran out of time"),
    };
  },

  view: {
    frame: ({ player: { x, y, isHolding } }) => ({ x, y, isHolding }),
    draw(pen, { frame, width, height }) {
      const scale = Math.min(width / 16, height / 8);
      pen.setTransform(scale, 0, 0, scale, width / 2 - 6 * scale, height / 2 - 2 * scale);
      Object.assign(pen, { font: "0.5px sans-serif", textAlign: "center", fillStyle: "#98a1b6" });
      for (const [name, { x, y }] of Object.entries(PLACES)) pen.fillText(name, x, y + 1.1);
      pen.fillStyle = frame.isHolding ? "#ffd166" : "#4cc2ff";
      pen.fillRect(frame.x - 0.4, frame.y - 0.4, 0.8, 0.8);
    },
  },
});
