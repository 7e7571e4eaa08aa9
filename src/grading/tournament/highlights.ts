import type { Draft } from "../../files/output-folder.ts";
import type { Game, Level } from "../../game/contract.ts";
import { vacantTreeOf } from "../../game/enemy-side.ts";
import { recordReplay } from "../../game/replay.ts";
import type { Runner } from "../../run/runner.ts";
import { withRecording } from "../../run/with-recording.ts";
import { filmPage } from "../../studio/server/app-page.tsx";
import { type Highlight, type Results, titleOf } from "./page.tsx";
import type { NameOf } from "./pseudonyms.ts";

/** Ranks from 0, of the bot and of what it meets. */
const TOP_MATCHES = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 2],
] as const;

/** Writes a film of each top match, under `folder`. The episode is one that ended as most of that match's did. */
export async function writeHighlights(
  { bots, enemies, gamesEach, lines, oppositions }: Results,
  { place, nameOf, runner }: { readonly place: string | undefined; readonly nameOf: NameOf; readonly runner: Runner },
  write: Draft["write"],
): Promise<Highlight[]> {
  const highlights: Highlight[] = [];
  for (const [first, second] of TOP_MATCHES.map(([own, other]) => [bots[own], enemies[other]])) {
    if (!first || !second) continue;
    const { bot } = first.entrants[0]!;
    const { examples, losses, wins } = lines[first.index]!.tallies[second.index]!;
    const example = (wins >= losses ? examples.wins : examples.losses) ?? examples.neither;
    if (!example || !bot.game.view || bot.game.code?.nodeImports.length) continue;
    const [ours, theirs] = [first, second].map((standing) => titleOf(standing, oppositions, nameOf));
    const { events, frames, gauges, row } = recordReplay(await withRecording({ bot, ...example }, runner));
    const title = place === undefined ? `${ours} on ${theirs}` : `${ours}'s bot against ${theirs}'s enemy`;
    const ending = row.outcome === "timeout" ? "Time ran out" : `The bot ${row.win ? "won" : "lost"}`;
    const path = `matches/${highlights.length + 1}.html`;
    const film = { level: forShow(bot.game, example.level), seed: example.seed, events, frames, gauges };
    write(
      path,
      filmPage(bot.game, { ...film, title, isWin: row.win === 1, ending: `${ending} after ${row.seconds} s.` }),
    );
    highlights.push({ path, title: `${title}: the bot won ${wins} and lost ${losses} of ${gamesEach}` });
  }
  return highlights;
}

/** Without its words, and without any enemy's tree: the level's own may be the model solution. */
function forShow(game: Game, level: Level): Level {
  const { enemies } = game;
  const vacated = (enemies?.placesIn(level) ?? []).reduce(
    (one, place) => enemies!.fill({ level: one, place }, vacantTreeOf(game)),
    level,
  );
  return { ...vacated, name: "", description: undefined };
}
