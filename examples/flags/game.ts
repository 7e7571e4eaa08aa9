// Capture the flag, between two squads of three. Every runner in a squad has its own copy of the squad's one tree.
import { defineGame, Random } from "btlab/game";
import { action, condition, count, number, oneOf } from "btlab/tree";

const TICKS_PER_SECOND = 5;
const SQUAD_SIZE = 3;
/** In metres, and metres a second. */
const REACH = 0.7;
const SPEED = 3;
const CARRYING_SHARE = 0.9;
/** Defenders keep this far from their own flag while it is at home, so that it can be reached. */
const FLAG_ZONE = 2.5;
const FLAG_INSET = 3;

interface Level {
  width: number;
  height: number;
  /** How long a runner who has been tagged sits out. */
  penaltySeconds: number;
  timeLimitSeconds: number;
}

/** Each squad sees the field from its own end: x is 0 at its own back line, so one tree can play either seat. */
interface Point {
  x: number;
  y: number;
}

function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

class Squad {
  readonly level: Level;
  readonly runners: Runner[];
  readonly flag: Point;
  foes!: Squad;
  /** The one of this squad who has the other squad's flag. */
  carrier: Runner | undefined;
  tags = 0;
  grabs = 0;
  /** From 0 to 1: half for getting to their flag, and half for getting it back. */
  progress = 0;

  constructor(level: Level, random: Random) {
    this.level = level;
    this.flag = { x: FLAG_INSET, y: level.height / 2 };
    this.runners = Array.from({ length: SQUAD_SIZE }, (_, index) => new Runner(this, index + 1, random));
  }

  /** Turns a point of the other squad's into one of this squad's, or the reverse. */
  flip({ x, y }: Point): Point {
    return { x: this.level.width - x, y: this.level.height - y };
  }

  get hasScored(): boolean {
    return this.carrier?.isInOwnHalf ?? false;
  }
}

class Runner {
  readonly squad: Squad;
  readonly number: number;
  readonly speed: number;
  readonly home: Point;
  at: Point;
  /** Where its tree has sent it in this tick. The last order counts. */
  goal: Point | undefined;
  /** The ticks until it may play again. */
  penalty = 0;

  constructor(squad: Squad, number: number, random: Random) {
    this.squad = squad;
    this.number = number;
    this.speed = SPEED * (1 + random.within(0.08));
    this.at = this.home = { x: 1, y: (squad.level.height * number) / (SQUAD_SIZE + 1) + random.within(1) };
  }

  get isInOwnHalf(): boolean {
    return this.at.x < this.squad.level.width / 2;
  }

  /** The nearest foe who is in play and passes the test. */
  nearestFoe(test: (foe: Runner) => boolean = () => true): Point | undefined {
    let nearest: Point | undefined;
    for (const foe of this.squad.foes.runners) {
      const at = foe.penalty === 0 && test(foe) ? this.squad.flip(foe.at) : undefined;
      if (at && (!nearest || distance(at, this.at) < distance(nearest, this.at))) nearest = at;
    }
    return nearest;
  }

  /** Succeeds if there is such a place. */
  headFor(goal: Point | undefined): boolean {
    this.goal = goal ?? this.goal;
    return goal !== undefined;
  }

  move(): void {
    const { at, goal = at, squad } = this;
    const stride = (this.speed * (squad.carrier === this ? CARRYING_SHARE : 1)) / TICKS_PER_SECOND;
    const share = Math.min(1, stride / distance(at, goal));
    const next = {
      x: Math.min(squad.level.width, Math.max(0, at.x + (goal.x - at.x) * share)),
      y: Math.min(squad.level.height, Math.max(0, at.y + (goal.y - at.y) * share)),
    };
    const gap = distance(next, squad.flag);
    const push = gap < FLAG_ZONE && gap > 0 && !squad.foes.carrier ? Math.min(FLAG_ZONE, gap + 2 * stride) / gap : 1;
    this.at = { x: squad.flag.x + (next.x - squad.flag.x) * push, y: squad.flag.y + (next.y - squad.flag.y) * push };
    this.goal = undefined;
    this.penalty = Math.max(0, this.penalty - 1);
  }

  get isTagged(): boolean {
    const foe = this.isInOwnHalf ? undefined : this.nearestFoe();
    return foe !== undefined && distance(foe, this.at) < REACH;
  }
}

const isIntruder = (foe: Runner): boolean => !foe.isInOwnHalf;
const LANES = { left: 0.1, middle: 0.5, right: 0.9 };

function check(name: string, description: string, tick: (me: Runner) => boolean) {
  return condition({ name, description, tick });
}

function order(name: string, description: string, goalOf: (me: Runner) => Point | undefined) {
  return action({ name, description, tick: (me: Runner) => me.headFor(goalOf(me)) });
}

const nodes = [
  check("HasFlag", "It carries their flag.", (me) => me.squad.carrier === me),
  check("OurFlagTaken", "A foe carries our flag.", (me) => me.squad.foes.carrier !== undefined),
  check("InOwnHalf", "It is where it can tag, and cannot be tagged.", (me) => me.isInOwnHalf),
  condition({
    name: "FoeNear",
    description: "A foe who is in play is this near.",
    options: { within: number("metres", 0, 100, 3) },
    tick: (me: Runner, { within }) => distance(me.nearestFoe() ?? { x: Infinity, y: 0 }, me.at) < within,
  }),
  condition({
    name: "FoesAway",
    description: "So many foes are in our half or sitting out, and so are not defending.",
    options: { atLeast: count("how many", SQUAD_SIZE, 1) },
    tick: (me: Runner, { atLeast }) =>
      me.squad.foes.runners.filter((foe) => foe.penalty > 0 || isIntruder(foe)).length >= atLeast,
  }),
  order("GoToFlag", "Runs at their flag. Fails while we have it.", ({ squad }) =>
    squad.carrier ? undefined : squad.flip(squad.foes.flag),
  ),
  order("GoHome", "Runs straight for our half.", ({ at }) => ({ x: 0, y: at.y })),
  order("Guard", "Stands in front of our flag.", ({ number, squad: { flag } }) => ({
    x: flag.x + FLAG_ZONE,
    y: flag.y + number - 2,
  })),
  order("ChaseIntruder", "Runs at the nearest foe in our half. Fails if there is none.", (me) =>
    me.nearestFoe(isIntruder),
  ),
  order("ChaseCarrier", "Runs at the foe who has our flag. Fails if there is none.", (me) =>
    me.nearestFoe((foe) => foe === foe.squad.carrier),
  ),
  order("Swerve", "Bends its last order away from the nearest foe. Fails if it has no order.", (me) => {
    const [{ at, goal }, foe] = [me, me.nearestFoe()];
    if (!goal || !foe) return goal;
    const [ahead, near] = [distance(at, goal) || 1, distance(at, foe) || 1];
    return {
      x: at.x + (goal.x - at.x) / ahead + (at.x - foe.x) / near,
      y: at.y + (goal.y - at.y) / ahead + (at.y - foe.y) / near,
    };
  }),
  action({
    name: "GoToLine",
    description: "Runs to our side of the halfway line.",
    options: { lane: oneOf("where along it", ["left", "middle", "right"], "middle") },
    tick: (me: Runner, { lane }) =>
      me.headFor({ x: me.squad.level.width / 2 - 1, y: me.squad.level.height * LANES[lane] }),
  }),
];

/** One tick of the world. Both squads move, and are then judged at once, so that neither seat has an edge. */
function advance(squads: readonly Squad[], onTag: (runner: Runner) => void): void {
  const runners = squads.flatMap((squad) => squad.runners);
  for (const runner of runners) runner.move();
  for (const runner of runners.filter(({ isTagged }) => isTagged)) {
    const { squad } = runner;
    [runner.at, runner.penalty] = [runner.home, squad.level.penaltySeconds * TICKS_PER_SECOND];
    if (squad.carrier === runner) squad.carrier = undefined;
    squad.foes.tags++;
    onTag(runner);
  }
  for (const runner of runners) {
    const { squad } = runner;
    const [gap, way] = [distance(runner.at, squad.flip(squad.foes.flag)), squad.level.width / 2 - FLAG_INSET];
    if (gap < REACH && !squad.carrier) [squad.carrier, squad.grabs] = [runner, squad.grabs + 1];
    const progress = squad.carrier === runner ? 0.5 + Math.min(0.5, gap / way / 2) : 0.5 - gap / way / 2;
    squad.progress = Math.max(squad.progress, progress);
  }
}

const COLOURS = { red: "#ff6b6b", blue: "#4cc2ff" };

export default defineGame({
  name: "flags",
  rulesVersion: 1,
  ticksPerSecond: TICKS_PER_SECOND,
  roles: { squad: { nodes, fields: { number: { read: (me: Runner) => me.number, values: [1, 2, 3] } } } },
  seats: { red: "squad", blue: "squad" },
  measures: {
    grabs: { description: "The times that it took their flag.", better: "more" },
    tags: { description: "Foes that it tagged.", better: "more" },
  },
  reward: { win: 100, draw: 30, progress: 40 },
  levels: {
    field: { width: 30, height: 16, penaltySeconds: 6, timeLimitSeconds: 60 },
  },

  start(level, seed, host) {
    const random = new Random(seed);
    const squads = { red: new Squad(level, random), blue: new Squad(level, random) };
    const { red, blue } = squads;
    [red.foes, blue.foes] = [blue, red];
    const players = (["red", "blue"] as const).flatMap((seat) =>
      squads[seat].runners.map((runner) => ({ seat, runner, agent: host.spawn(seat, runner) })),
    );
    function onTag(tagged: Runner): void {
      const { agent, seat } = players.find(({ runner }) => runner === tagged)!;
      agent.halt();
      host.onEvent?.({ type: "tag", what: `${seat} ${tagged.number}` });
    }
    let ticks = 0;
    return {
      players,
      step() {
        for (const { agent, runner } of players) if (runner.penalty === 0) agent.tick();
        advance([red, blue], onTag);
        if (red.hasScored !== blue.hasScored) return red.hasScored ? "win" : "loss";
        return red.hasScored || ++ticks >= level.timeLimitSeconds * TICKS_PER_SECOND ? "draw" : undefined;
      },
      measures: (seat) => ({ grabs: squads[seat].grabs, tags: squads[seat].tags }),
      rewardShares: (outcome, seat) => ({
        win: Number(outcome === "win"),
        draw: Number(outcome === "draw"),
        progress: squads[seat].progress,
      }),
      detail: (outcome) => (outcome === "draw" ? "it was a draw" : "its flag was carried off"),
    };
  },

  // A TypeScript bot's own leaves can read `me.x` and the like, and call `orders.runTo(x, y)`.
  sandbox: {
    senses: [["x", "y", "number", "foe"]],
    questions: [],
    orders: ["runTo"],
    connect: (me: Runner) => (call, x, y) =>
      call === "runTo"
        ? Number.isFinite(x + y) && me.headFor({ x, y })
        : { ...me.at, number: me.number, foe: me.nearestFoe() },
  },

  view: {
    frame: ({ players }) =>
      players.map(({ runner: { at, number, penalty, squad }, runner, seat }) => ({
        ...(seat === "red" ? at : squad.flip(at)),
        seat,
        number,
        isOut: penalty > 0,
        hasFlag: squad.carrier === runner,
      })),
    draw(pen, { chosen, frame, height, replay: { level }, width }) {
      const scale = Math.min(width / (level.width + 2), height / (level.height + 2));
      pen.setTransform(scale, 0, 0, scale, (width - level.width * scale) / 2, (height - level.height * scale) / 2);
      Object.assign(pen, { font: "0.8px sans-serif", textAlign: "center", textBaseline: "middle" });
      function disc({ x, y }: Point, radius: number, colour: string): void {
        pen.fillStyle = colour;
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
      for (const [half, seat] of (["red", "blue"] as const).entries()) {
        const base = { x: half ? level.width - FLAG_INSET : FLAG_INSET, y: level.height / 2 };
        pen.fillStyle = `${COLOURS[seat]}22`;
        pen.fillRect((half * level.width) / 2, 0, level.width / 2, level.height);
        disc(base, FLAG_ZONE, `${COLOURS[seat]}22`);
        const { x, y } = frame.find((runner) => runner.hasFlag && runner.seat !== seat) ?? base;
        pen.fillStyle = COLOURS[seat];
        pen.fillRect(x, y - 1.6, 0.1, 1.6);
        pen.fillRect(x, y - 1.6, 0.9, 0.6);
      }
      for (const [id, runner] of frame.entries()) {
        if (id === chosen) disc(runner, 0.65, "#ffffff");
        disc(runner, 0.5, COLOURS[runner.seat] + (runner.isOut ? "55" : ""));
        pen.fillStyle = "#10131a";
        pen.fillText(String(runner.number), runner.x, runner.y + 0.05);
      }
    },
    marks: { tag: { sign: "✕", tone: "notable" } },
    legend: ["faded: tagged, and sitting out", "white ring: the runner whose tree is shown"],
  },
});
