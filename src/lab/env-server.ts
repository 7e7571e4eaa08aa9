// Serves environments to another language, over a pair of streams. python/ holds the other end.
//
// Each message is two little-endian 32-bit lengths, then that much JSON, then that many raw bytes.
// The first is the server's, and gives the spaces. After that it answers each request with one message.
import type { Readable, Writable } from "node:stream";
import { VERSION } from "../files/package-files.ts";
import type { GameEnv, Observed, Stepped } from "../game/env.ts";
import { blamingGame } from "../game/faults.ts";
import { fractionalColumnsOf, type Row } from "../game/row.ts";
import { saveReplay, saveRows } from "./save-learning.ts";

/** Raised whenever a message changes. */
const PROTOCOL = 3;
const HEADER_BYTES = 8;

/** With no JSON, the bytes are a row of 32-bit numbers for each environment: one of these, a seed, a level, and the action. */
const [SKIP, STEP] = [0, 1];
const ANY_LEVEL = 0xffff_ffff;

type Request =
  { readonly csv: string; readonly rows: readonly Row[] } | { readonly replay: string; readonly env: number };
type Message = readonly [json: object | undefined, bytes?: Uint8Array];

/** Returns when the input ends. */
export async function serveEnvs(envs: readonly GameEnv[], input: Readable, output: Writable): Promise<void> {
  const [{ actionSpace, levels, observationSpace, role }] = envs as [GameEnv];
  const send = ([json, bytes = new Uint8Array()]: Message): void => {
    const text = Buffer.from(json ? JSON.stringify(json) : "");
    output.write(Buffer.concat([new Uint8Array(Uint32Array.of(text.length, bytes.length).buffer), text, bytes]));
  };
  const batch = new Batch(envs);
  send([
    {
      protocol: PROTOCOL,
      btlab: VERSION,
      observationSpace,
      actionSpace,
      levels: levels.map(({ name }) => name),
      fractional: fractionalColumnsOf(role),
    },
  ]);

  let pending: Buffer = Buffer.alloc(0);
  for await (const data of input as AsyncIterable<Buffer>) {
    pending = pending.length > 0 ? Buffer.concat([pending, data]) : data;
    const jsonEnd = pending.length < HEADER_BYTES ? Infinity : HEADER_BYTES + pending.readUInt32LE(0);
    if (pending.length < jsonEnd || pending.length < jsonEnd + pending.readUInt32LE(4)) continue;
    const [text, bytes] = [pending.toString("utf8", HEADER_BYTES, jsonEnd), new Uint8Array(pending.subarray(jsonEnd))];
    pending = Buffer.alloc(0);
    try {
      send(
        text
          ? [{ path: await save(JSON.parse(text) as Request, envs) }]
          : blamingGame(role.game, () => batch.play(new Uint32Array(bytes.buffer))),
      );
    } catch (error) {
      send([{ error: (error as Error).message }]);
    }
  }
}

/** Its reply has four 64-bit numbers for each environment: the reward, the tick, 1 if terminated or 2 if truncated, and the level's index. The observations follow. */
class Batch {
  readonly #envs: readonly GameEnv[];
  readonly #figures: Float64Array;
  readonly #observations: Float32Array;

  constructor(envs: readonly GameEnv[]) {
    const entries = envs.length * envs[0]!.observationSpace.shape[0];
    const buffer = new ArrayBuffer(envs.length * 4 * 8 + entries * 4);
    this.#envs = envs;
    this.#figures = new Float64Array(buffer, 0, envs.length * 4);
    this.#observations = new Float32Array(buffer, this.#figures.byteLength, entries);
  }

  play(orders: Uint32Array): Message {
    const width = orders.length / this.#envs.length;
    const rows: Record<number, Row> = {};
    this.#envs.forEach((env, index) => {
      const start = index * width;
      const [order, seed, level] = [orders[start]!, orders[start + 1]!, orders[start + 2]!];
      if (order === SKIP) return;
      const action: number[] = [];
      for (let part = start + 3; part < start + width; part++) action.push(orders[part]!);
      const result: Observed & Partial<Stepped> =
        order === STEP ? env.step(action) : env.reset({ seed, level: level === ANY_LEVEL ? undefined : level });
      this.#figures[4 * index] = result.reward ?? 0;
      this.#figures[4 * index + 1] = result.info.tick;
      this.#figures[4 * index + 2] = result.truncated ? 2 : Number(result.terminated ?? false);
      if (order !== STEP) this.#figures[4 * index + 3] = env.levels.findIndex(({ name }) => name === result.info.level);
      this.#observations.set(result.observation, index * result.observation.length);
      if (result.info.row) rows[index] = result.info.row;
    });
    return [Object.keys(rows).length > 0 ? { rows } : undefined, new Uint8Array(this.#figures.buffer)];
  }
}

async function save(request: Request, envs: readonly GameEnv[]): Promise<string> {
  return "csv" in request ? saveRows(request.rows, request.csv) : saveReplay(envs[request.env]!, request.replay);
}
