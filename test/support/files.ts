import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished } from "vitest";
import { packagePath } from "../../src/files/package-files.ts";
import { runHere } from "./command.ts";

const COMMAND = packagePath("dist/bin/main.js");

export function shipped(path) {
  return readFileSync(packagePath(path), "utf8");
}

/** A folder that lasts for one test, and the command line run inside it. */
export function scratch(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "btlab-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name = "") => join(root, name);
  const folder = {
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    csv: (name) => parse(readFileSync(path(name)), { columns: true }),
    write(name, contents) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), contents);
    },
    /** Runs the command in this process, and fails the test unless it exits 0. */
    btlab: (...words) => expectSuccess(runHere(root, words)),
    attempt: (...words) => runHere(root, words),
    /** As `btlab`, but the built command in a process of its own, with real threads. */
    spawn: (...words) => expectSuccess(folder.start(...words).ended),
    start: (...words) => watch(spawn(process.execPath, [COMMAND, ...words], { cwd: root })),
  };
  for (const [name, contents] of Object.entries(files)) folder.write(name, contents);
  return folder;
}

async function expectSuccess(running) {
  const ended = await running;
  expect(ended.status, ended.stderr + ended.stdout).toBe(0);
  return ended;
}

function watch(child) {
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (data) => (output.stdout += data));
  child.stderr.on("data", (data) => (output.stderr += data));
  const ended = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
  return { child, output, ended };
}

/** The message of what the call throws. */
export function refusal(call) {
  try {
    call();
  } catch (error) {
    return error.message;
  }
  throw new Error("It was accepted.");
}

/** Every file below a folder, with its contents. */
export function contentsOf(root) {
  const names = readdirSync(root, { recursive: true }).filter((name) => statSync(join(root, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(root, name), "latin1")]));
}
