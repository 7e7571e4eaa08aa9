import { existsSync, readFileSync } from "node:fs";
import { stringify } from "devalue";
import { render } from "preact-render-to-string";
import { InputError } from "../../base/diagnostic.ts";
import { mapValues } from "../../base/map-values.ts";
import { listed } from "../../base/wording.ts";
import { packagePath } from "../../files/package-files.ts";
import type { Game } from "../../game/contract.ts";
import { type Film, filmOf, ownTreeIn, withoutCode } from "../../game/film.ts";
import { measuredBot } from "../../game/play.ts";
import { explain, type Replay, type ReplayRequest } from "../../game/replay.ts";
import { isNpcSeat } from "../../game/role.ts";
import type { StudioSettings } from "../editor/settings.ts";
import { pack, type Payload, PAYLOAD_ID } from "../payload.ts";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; worker-src blob:; connect-src 'self'";

function builtFile(name: string): string {
  const path = packagePath(`dist/web-bundles/${name}`);
  if (!existsSync(path)) throw new InputError('the pages have not been built. Run "npm run build" first.');
  return readFileSync(path, "utf8");
}

export function checkRunsInBrowser({ code }: Pick<Game, "code">): void {
  if (code && code.nodeImports.length > 0)
    throw new InputError(
      `imports ${listed([...new Set(code.nodeImports)])}, which a browser lacks, so no page can play it. Import data as JSON instead.`,
      code.file,
    );
}

/** One file with its code, style and data inside, which needs no network. */
function appPage(
  game: Pick<Game, "code">,
  title: string,
  app: "replay" | "film" | "recording" | "studio",
  data: unknown,
): string {
  checkRunsInBrowser(game);
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <title>{title}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: builtFile("style.css") }} />
      </head>
      <body>
        <div id="app" />
        <script id={PAYLOAD_ID} type="text/plain">
          {pack({
            data,
            gameCode: game.code && { ...game.code, portable: "" },
          } satisfies Payload<unknown>)}
        </script>
        <script dangerouslySetInnerHTML={{ __html: builtFile(`${app}-page.js`) }} />
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}

/** The page plays the episode again, so it holds every tree. The recording stands in for their own code. */
export function replayPage(request: ReplayRequest): string {
  const { game, name } = measuredBot(request);
  const title = `${name} on ${request.level.name}, seed ${request.seed}`;
  return appPage(game, title, "replay", { ...request, lineup: mapValues(request.lineup, withoutCode) });
}

/** Frames share what seldom changes, and may hold typed arrays. JSON would keep neither. */
export function filmPage(game: Game, film: Film): string {
  return appPage(game, film.title, "film", stringify(film));
}

/** A recording of the episode, with the tree of its own seat and no other. */
export function ownSeatPage(replay: Replay): string {
  const { bot, row, seed } = replay;
  const title = `${bot.name} on ${row.level}, seed ${seed}`;
  const shown = ownTreeIn(replay)!;
  // A level's seat is explained through its opponent, whose tree that would describe.
  const ending = explain({ ...replay, treeTicks: shown.treeTicks }).slice(
    0,
    isNpcSeat(bot.game, replay.seat) ? 1 : undefined,
  );
  const film = filmOf(bot.game, replay);
  return filmPage(bot.game, {
    ...film,
    level: { ...film.level, description: replay.level.description, hint: replay.level.hint },
    title,
    ending,
    isWin: row.win === 1,
    shown,
  });
}

export function recordingPage(name: string, recording: unknown): string {
  return appPage({}, `${name}, as recorded`, "recording", { name, recording });
}

export function studioPage(game: Game, settings: Omit<StudioSettings, "workerCode">): string {
  return appPage(game, `${settings.fileName} in btlab studio`, "studio", {
    ...settings,
    workerCode: builtFile("score-worker.js"),
  });
}
