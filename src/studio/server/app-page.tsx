import { existsSync, readFileSync } from "node:fs";
import { stringify } from "devalue";
import { render } from "preact-render-to-string";
import { InputError } from "../../base/diagnostic.ts";
import { listed } from "../../base/wording.ts";
import { packagePath } from "../../files/package-files.ts";
import type { Bot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { type Duel, playerSideOf } from "../../game/enemy-side.ts";
import type { Film, ReplayRequest } from "../../game/replay.ts";
import type { StudioSettings } from "../editor/settings.ts";
import { pack, type Payload, PAYLOAD_ID } from "../payload.ts";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; worker-src blob:; connect-src 'self'";

function builtFile(name: string): string {
  const path = packagePath(`dist/web-bundles/${name}`);
  if (!existsSync(path)) throw new InputError('the pages have not been built. Run "npm run build" first.');
  return readFileSync(path, "utf8");
}

export function checkRunsInBrowser({ code }: Game): void {
  if (code && code.nodeImports.length > 0)
    throw new InputError(
      `imports ${listed([...new Set(code.nodeImports)])}, which a browser lacks, so no page can play it. Import data as JSON instead.`,
      code.file,
    );
}

/** One file with its code, style and data inside, which needs no network. */
function appPage(game: Game, title: string, app: "replay" | "film" | "studio", data: unknown): string {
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
            isEnemy: game.playerSide !== undefined,
            gameCode: game.code && { ...game.code, portable: "" },
          } satisfies Payload<unknown>)}
        </script>
        <script dangerouslySetInnerHTML={{ __html: builtFile(`${app}-page.js`) }} />
      </body>
    </html>
  );
  return `<!doctype html>\n${render(page)}\n`;
}

/** A bot's own code stays out of the page: the recording stands in for it. */
function withoutCode({ script, ...bot }: Omit<Bot, "game">): object {
  return { ...bot, game: undefined, script: script && { code: "", lines: [], portable: "", leaves: script.leaves } };
}

export function replayPage({ bot, level, seed, recording }: ReplayRequest): string {
  return appPage(bot.game, `${bot.name} on ${level.name}, seed ${seed}`, "replay", {
    bot: withoutCode(bot),
    level: bot.game.playerSide ? { ...level, opponent: withoutCode((level as Duel).opponent) } : level,
    seed,
    recording,
  });
}

/** Frames share what seldom changes, and may hold typed arrays. JSON would keep neither. */
export function filmPage(game: Game, film: Film): string {
  return appPage(playerSideOf(game), film.title, "film", stringify(film));
}

export function studioPage(game: Game, settings: Omit<StudioSettings, "workerCode">): string {
  return appPage(game, `${settings.fileName} in btlab studio`, "studio", {
    ...settings,
    workerCode: builtFile("score-worker.js"),
  });
}
