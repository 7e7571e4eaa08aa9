import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { InputError } from "../base/diagnostic.ts";
import { digest } from "../base/digest.ts";
import { realPath } from "./read-file.ts";

/**
 * Keeps other runs on this machine from writing to a path meanwhile. The lock is a local socket, because the system frees
 * that however its process ends, and not while it is only suspended. A file with a process id or a time in it does neither.
 */
export async function withLock<Value>(
  path: string,
  work: () => Promise<Value>,
  addressOf = socketAddress,
): Promise<Value> {
  const address = addressOf(`btlab-${digest(realPath(path))}`);
  let server = await listenOn(address);
  if (!server && (await isAbandonedFile(address))) {
    rmSync(address, { force: true });
    server = await listenOn(address);
  }
  if (!server)
    throw new InputError("another btlab is writing here. Wait for it to end, or give --out another name.", path);
  try {
    return await work();
  } finally {
    server.close();
  }
}

function socketAddress(name: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\${name}`;
  return process.platform === "linux" ? `\0${name}` : `/tmp/${name}`;
}

/** Nothing, if the address is taken. */
async function listenOn(address: string): Promise<Server | undefined> {
  const server = createServer((socket) => socket.destroy())
    .listen(address)
    .unref();
  try {
    await once(server, "listening");
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    return undefined;
  }
}

/** Where a socket is a file, the file outlives a process that was killed. */
async function isAbandonedFile(address: string): Promise<boolean> {
  if (!address.startsWith("/")) return false;
  const socket = connect(address);
  return once(socket, "connect")
    .then(
      () => false,
      () => true,
    )
    .finally(() => socket.destroy());
}
