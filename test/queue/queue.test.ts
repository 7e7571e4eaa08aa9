import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { signIn } from "../../src/run/queue/protocol.ts";
import { scratch, shipped } from "../support/files.ts";

const PASSWORD = "hunter2-secret";
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 20 });

async function sparePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real server that saves nothing, so that a restart loses every job. */
async function startRedis(port, ...flags) {
  const server = spawn("redis-server", [
    "--port",
    String(port),
    "--bind",
    "127.0.0.1",
    "--save",
    "",
    "--requirepass",
    PASSWORD,
    ...flags,
  ]);
  onTestFinished(() => void server.kill("SIGKILL"));
  let log = "";
  server.stdout.on("data", (data) => (log += data));
  await until(() => log.includes("Ready to accept"));
  return server;
}

async function setUp() {
  const port = await sparePort();
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const server = await startRedis(port);
  const redis = new Redis(url).on("error", () => {});
  onTestFinished(() => redis.disconnect());
  const folder = scratch();
  return {
    folder,
    port,
    redis,
    server,
    url,
    run: (out, ...words) => folder.start("run", ...words, "--queue", url, "--out", out).ended,
    /** What the same run writes on this machine alone. */
    async local(...words) {
      await folder.btlab("run", ...words, "--out", "local.csv");
      return folder.read("local.csv");
    },
    async startWorker() {
      // Its folder is its own, so it cannot be reading the run's files.
      const worker = scratch().start("worker", "--queue", url, "--workers", "1");
      await until(() => worker.output.stdout.includes("Playing for"));
      return worker;
    },
    midChunk: () => until(async () => (await redis.keys("bull:*:active")).length > 0),
  };
}

test("two runs share a queue, each gives the bytes of a local run, and nothing piles up", async () => {
  const { folder, local, redis, run, startWorker } = await setUp();
  const worker = await startWorker();
  folder.write("mine.yaml", "tree: {selector: [MoveToClosestGun, MoveToExit]}");
  const runs = [
    ["student", "sidestepper", "--seeds", "12"],
    ["mine.yaml", "--levels", "dungeon-0..9", "--seeds", "5"],
  ];
  const ended = await Promise.all(runs.map((words, index) => run(`${index}.csv`, ...words)));
  expect(runs.map((_, index) => folder.read(`${index}.csv`))).toEqual([
    await local(...runs[0]),
    await local(...runs[1]),
  ]);
  await expect
    .poll(async () => (await redis.keys("*")).filter((key) => /[0-9a-f]{8}-|completed|failed/.test(key)))
    .toEqual([]);

  worker.child.kill("SIGINT");
  expect(
    [...ended, await worker.ended].map(({ status, stdout, stderr }) => [status, (stdout + stderr).includes(PASSWORD)]),
  ).toEqual([
    [0, false],
    [0, false],
    [0, false],
  ]);
});

test("when a worker is killed in the middle of a chunk, no row is lost or doubled", async () => {
  const { folder, local, midChunk, run, startWorker } = await setUp();
  const doomed = await startWorker();
  const running = run("out.csv", "student", "--seeds", "300");
  await midChunk();
  doomed.child.kill("SIGKILL");
  await startWorker();
  expect((await running).status).toBe(0);
  expect(folder.read("out.csv")).toBe(await local("student", "--seeds", "300"));
});

test("nor when Redis restarts, and forgets everything", async () => {
  const { folder, local, midChunk, port, run, server, startWorker } = await setUp();
  await startWorker();
  const running = run("out.csv", "student", "--seeds", "600");
  await midChunk();
  server.kill("SIGKILL");
  await once(server, "exit");
  await startRedis(port);
  expect((await running).status).toBe(0);
  expect(folder.read("out.csv")).toBe(await local("student", "--seeds", "600"));
});

test("with no worker, one with other rules, a wrong password or no Redis, the user is told", async () => {
  const { folder, port, redis, run, server, url } = await setUp();
  const messages = [await run("out.csv", "idle")];
  const beat = setInterval(() => void signIn(redis, { id: "old", queue: "btlab-0.0.1-rules-0", threads: 8 }), 100);
  messages.push(await run("out.csv", "idle"));
  clearInterval(beat);
  messages.push(
    await folder.start("run", "idle", "--queue", url.replace(PASSWORD, `${PASSWORD}x`)).ended,
    await folder.start("check", "idle", `--queue=${url}`).ended,
  );
  server.kill("SIGKILL");
  await once(server, "exit");
  messages.push(await run("out.csv", "idle"));

  const expected = [
    /no worker is listening/,
    /rules-0 is refused/,
    /cannot use Redis.*WRONGPASS/,
    /unknown option/,
    new RegExp(`cannot use Redis at redis://127.0.0.1:${port}: ECONNREFUSED`),
  ];
  expect(messages).toMatchObject(expected.map((message) => ({ status: 2, stderr: expect.stringMatching(message) })));
  expect(JSON.stringify(messages)).not.toContain(PASSWORD);
});

test("a run whose Redis stays away ends with a message, and no file", async () => {
  const { folder, midChunk, run, server, startWorker } = await setUp();
  await startWorker();
  const running = run("out.csv", "student", "--seeds", "100000");
  await midChunk();
  server.kill("SIGKILL");
  expect(await running).toMatchObject({ status: 3, stderr: expect.stringContaining("lost Redis") });
  expect(readdirSync(folder.path())).toEqual([]);
});

test("a run and its worker that are suspended for longer than any limit still give the rows of an undisturbed run", async () => {
  const { folder, local, midChunk, startWorker, url } = await setUp();
  const words = ["sidestepper", "--levels", "level-1", "--seeds", "60"];
  const worker = await startWorker();
  const run = folder.start("run", ...words, "--queue", url, "--out", "out.csv");
  await midChunk();
  await sleep(1500);
  for (const { child } of [run, worker]) child.kill("SIGSTOP");
  await sleep(22_000);
  for (const { child } of [run, worker]) child.kill("SIGCONT");
  expect(await run.ended).toMatchObject({ status: 0, stderr: "" });
  expect(folder.read("out.csv")).toBe(await local(...words));
});

test("a Redis that runs out of memory is named, by the run that it stops and by the next", async () => {
  const { folder, midChunk, redis, run, startWorker, url } = await setUp();
  await startWorker();
  const running = run("out.csv", "student", "--seeds", "100000");
  await midChunk();
  await redis.config("SET", "maxmemory", "1");
  const ended = [await running, await run("out.csv", "idle"), await folder.start("worker", "--queue", url).ended];
  expect(ended).toMatchObject(
    [3, 2, 2].map((status) => ({ status, stderr: expect.stringMatching(/cannot use Redis at .*OOM/) })),
  );
});

test("a worker plays the game that it was started with, and no other", async () => {
  const { folder, local, run, url } = await setUp();
  const files = { "game.ts": shipped("examples/robot/game.ts"), "bot.yaml": shipped("examples/robot/memory.yaml") };
  const worker = scratch({ "robot.ts": files["game.ts"] }).start("worker", "--queue", url, "--game", "robot.ts");
  await until(() => worker.output.stdout.includes("Playing for"));
  for (const [name, text] of Object.entries(files)) folder.write(name, text);
  folder.write("other.ts", files["game.ts"].replace("fumble: 0.2", "fumble: 0.3"));

  const words = ["bot.yaml", "--seeds", "20", "--game", "game.ts"];
  expect((await run("queued.csv", ...words)).status).toBe(0);
  expect(folder.read("queued.csv")).toBe(await local(...words));
  for (const other of [["bot.yaml", "--game", "other.ts"], ["student"]])
    expect((await run("refused.csv", ...other)).stderr).toMatch(
      /no worker is listening.*robot-rules-1-h\w+ is refused/,
    );
});

test.each(["info", "eval", "bzpopmin", "xadd"])(
  "a worker whose user may not call %s stops with the cause",
  async (command) => {
    const { folder, port, redis } = await setUp();
    await redis.acl("SETUSER", "lab", "on", ">pw", "~*", "&*", "+@all", `-${command}`);
    const url = `redis://lab:pw@127.0.0.1:${port}`;
    const worker = folder.start("worker", "--queue", url, "--workers", "1");
    await until(() => worker.output.stdout + worker.output.stderr);
    if (command === "xadd") folder.start("run", "idle", "--queue", url.replace("lab:pw", `:${PASSWORD}`));
    expect(await worker.ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/cannot use Redis at/) });
  },
);

test("a cluster, and a bare % in a password, are refused with the cause", async () => {
  const [folder, port] = [scratch(), await sparePort()];
  const cluster = ["--cluster-enabled", "yes", "--cluster-port", String(await sparePort()), "--dir", folder.path()];
  await startRedis(port, ...cluster);
  const refusalOf = async (password) =>
    (await folder.start("run", "idle", "--queue", `redis://:${password}@127.0.0.1:${port}`).ended).stderr;
  expect([await refusalOf(PASSWORD), await refusalOf("100%sure")]).toEqual([
    expect.stringContaining("it is a cluster"),
    expect.stringContaining("write % as %25"),
  ]);
});
