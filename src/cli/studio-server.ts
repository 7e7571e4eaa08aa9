import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { readText } from "../batch/read-file.ts";
import { writeWhole } from "../batch/whole-file.ts";
import { InputError } from "../formats/diagnostic.ts";
import { MAX_FILE_BYTES } from "../formats/text.ts";
import type { Level } from "../game/level.ts";
import { studioPage } from "../pages/app-page.tsx";
import { digest } from "../tree/digest.ts";
import type { OnDisk } from "../web/studio/settings.ts";

export interface StudioFile {
  readonly path: string;
  /** What to start from while the file does not exist. */
  readonly template: string;
}

type Reply = readonly [status: number, type: string, body: string];

/** Serves the studio for one file, to this machine's own user only. Returns the server and its address. */
export async function serveStudio(
  file: StudioFile,
  levels: readonly Level[],
  port = 0,
): Promise<{ server: Server; url: string }> {
  // Other users of a shared machine can reach loopback too, but cannot guess this.
  const home = `/${randomBytes(12).toString("hex")}/`;

  async function answer(request: IncomingMessage): Promise<Reply> {
    const { headers, method, url, socket } = request;
    const isOurHost = [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`].includes(headers.host ?? "");
    if (!isOurHost || (headers.origin ?? `http://${headers.host}`) !== `http://${headers.host}`)
      return [403, "text/plain", "Only the studio's own page may ask."];
    if (method === "GET" && url === home)
      return [200, "text/html", studioPage({ fileName: basename(file.path), levels, ...onDisk(file) })];
    if (method !== "PUT" || url !== `${home}file`)
      return [404, "text/plain", "Open the whole address that btlab studio printed."];
    if (!(Number(headers["content-length"]) <= MAX_FILE_BYTES)) return [413, "text/plain", "the file is too large"];
    const text = await readBody(request);
    const saved = onDisk(file).version === (headers["if-match"] ?? "-");
    if (saved) save(file, text);
    return [200, "application/json", JSON.stringify({ saved, ...onDisk(file) })];
  }

  const server = createServer((request, response) => {
    void answer(request)
      .catch((error: Error): Reply => [500, "text/plain", error.message])
      .then(([status, type, body]) =>
        response
          .writeHead(status, {
            "Content-Type": `${type}; charset=utf-8`,
            "Cache-Control": "no-store",
            "X-Frame-Options": "DENY",
          })
          .end(body),
      );
  });
  await new Promise<void>((resolve, reject) => {
    server.once("error", (error) =>
      reject(new InputError(`cannot listen on port ${port} (${error.message}). Choose another --port.`)),
    );
    server.listen(port, "127.0.0.1", resolve);
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${home}` };
}

/** A file that does not exist has the empty version. */
function onDisk({ path, template }: StudioFile): OnDisk {
  if (!existsSync(path)) return { text: template, version: "" };
  const text = readText(path);
  return { text: text.replace(/\r\n?/g, "\n"), version: digest(text) };
}

/** Keeps the file's line endings, and writes through a link. */
function save({ path }: StudioFile, text: string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const savedAs = writeWhole(target, exists && readText(path).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
  if (savedAs !== target) throw new Error(`the file is in use, so your work is in ${savedAs}`);
}
