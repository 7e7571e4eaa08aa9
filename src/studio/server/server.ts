import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename } from "node:path";
import { text as readBody } from "node:stream/consumers";
import { InputError } from "../../base/diagnostic.ts";
import { digest } from "../../base/digest.ts";
import { MAX_FILE_BYTES } from "../../base/text.ts";
import { readForEditing, writeEdited } from "../../files/edit-file.ts";
import { realPath } from "../../files/read-file.ts";
import type { MatchupData } from "../../game/matchup.ts";
import type { Role } from "../../game/role.ts";
import type { OnDisk } from "../editor/settings.ts";
import { checkRunsInBrowser, studioPage } from "./app-page.tsx";
import { DraftFolder } from "./draft-folder.ts";

export interface StudioFile {
  readonly path: string;
  /** What to start from while the file does not exist. */
  readonly template: string;
}

/** JSON may write a character as several. */
const MAX_DRAFT_BYTES = 4 * MAX_FILE_BYTES;
/** Below the range that systems give to outgoing connections, and above the ports that browsers refuse. */
const USUAL_PORTS = { first: 20_000, count: 10_000 };

type Reply = readonly [status: number, type: string, body: string];

/** Serves the studio for one file, to this machine's own user only. Returns the server and its address. */
export async function serveStudio(
  { game, name: role }: Role,
  file: StudioFile,
  matchups: readonly MatchupData[],
  port?: number,
): Promise<{ server: Server; url: string }> {
  checkRunsInBrowser(game);
  // Other users of a shared machine can reach loopback too, but cannot guess this.
  const home = `/${randomBytes(12).toString("hex")}/`;
  const fileId = digest(realPath(file.path));
  const drafts = new DraftFolder(file.path);

  function page(): string {
    const { text, version } = onDisk(file);
    const served = { fileId, version, drafts: drafts.all() };
    return studioPage(game, { fileName: basename(file.path), text, role, matchups, served });
  }

  async function answer(request: IncomingMessage): Promise<Reply> {
    const { headers, method, url, socket } = request;
    const isOurHost = [`127.0.0.1:${socket.localPort}`, `localhost:${socket.localPort}`].includes(headers.host ?? "");
    if (!isOurHost || (headers.origin ?? `http://${headers.host}`) !== `http://${headers.host}`)
      return [403, "text/plain", "Only the studio's own page may ask."];
    const route = url?.startsWith(home) ? `${method} ${url.slice(home.length)}` : "";
    const draftId = /^(?:PUT|DELETE) drafts\/([\da-f]{1,16})$/.exec(route)?.[1];
    if (route === "GET ") return [200, "text/html", page()];
    if (route === "GET file") return [200, "application/json", JSON.stringify(onDisk(file))];
    if (route !== "PUT file" && draftId === undefined)
      return [404, "text/plain", "Open the whole address that btlab studio printed. Unsaved work will be there."];
    if (method === "PUT" && !(Number(headers["content-length"]) <= (draftId ? MAX_DRAFT_BYTES : MAX_FILE_BYTES)))
      return [413, "text/plain", "the file is too large"];
    const body = await readBody(request);
    if (draftId === undefined) return [200, "application/json", JSON.stringify(save(file, body, headers["if-match"]))];
    if (method === "PUT") drafts.write(draftId, body);
    else drafts.delete(draftId);
    return [200, "text/plain", ""];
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
  const listen = (on: number): Promise<unknown> => once(server.listen(on, "127.0.0.1"), "listening");
  // A browser's storage belongs to a port. The same port brings back even what was typed while the server was down.
  const usualPort = USUAL_PORTS.first + (Number.parseInt(fileId.slice(-8), 16) % USUAL_PORTS.count);
  await listen(port ?? usualPort).catch((error: Error) => {
    if (port === undefined) return listen(0);
    throw new InputError(`cannot listen on port ${port} (${error.message}). Choose another --port.`);
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${home}` };
}

/** A file that does not exist has the empty version. */
function onDisk({ path, template }: StudioFile): OnDisk {
  if (!existsSync(path)) return { text: template, version: "" };
  const text = readForEditing(path);
  return { text, version: digest(text) };
}

/** Saves only over the version that the page knows. A file that already has the text counts as saved. */
function save(file: StudioFile, text: string, version: string | undefined): OnDisk & { saved: boolean } {
  const before = onDisk(file);
  if (before.version === digest(text)) return { saved: true, ...before };
  if (before.version !== version) return { saved: false, ...before };
  const savedAs = writeEdited(file.path, text);
  if (savedAs !== file.path) throw new Error(`the file is in use, so your work is in ${savedAs}`);
  return { saved: true, ...onDisk(file) };
}
