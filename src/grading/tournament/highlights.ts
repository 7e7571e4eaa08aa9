import type { Draft } from "../../files/output-folder.ts";
import { filmOf } from "../../game/film.ts";
import { requestFor } from "../../game/matchup.ts";
import { recordReplay } from "../../game/replay.ts";
import type { Runner } from "../../run/runner.ts";
import { withRecording } from "../../run/with-recording.ts";
import { filmPage } from "../../studio/server/app-page.tsx";
import { gamesInEach } from "./matches.ts";
import { type Highlight, namesIn, type Results } from "./page.tsx";
import type { NameOf } from "./pseudonyms.ts";
import type { Standing } from "./standings.ts";

/** Ranks from 0, of a row and of a column. */
const TOP_MATCHES = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 2],
] as const;
const TOP_ROUND_ROBIN_MATCHES = [
  [0, 1],
  [0, 2],
  [1, 2],
  [2, 3],
] as const;

/** Writes a film of each top match, under `folder`. The episode is one that ended as most of that match's did. */
export async function writeHighlights(
  { bots, enemies, table }: Results,
  nameOf: NameOf,
  runner: Runner,
  write: Draft["write"],
): Promise<Highlight[]> {
  const highlights: Highlight[] = [];
  for (const [own, other] of table.isRoundRobin ? TOP_ROUND_ROBIN_MATCHES : TOP_MATCHES) {
    const pair = [bots[own], enemies[other]];
    if (!pair[0] || !pair[1]) continue;
    // A round robin keeps a pair's episodes under the first of the two.
    const [first, second] = (table.isRoundRobin ? pair.toSorted((a, b) => a!.index - b!.index) : pair) as [
      Standing,
      Standing,
    ];
    const { bot } = first.entrants[0]!;
    const { examples, losses, wins } = table.tallies[first.index]![second.index]!;
    const round = (wins >= losses ? examples.wins : examples.losses) ?? examples.neither;
    if (!round || !bot.game.view || bot.game.code?.nodeImports.length) continue;

    const [ours, theirs] = [first, second].map((standing) => namesIn(standing, table, nameOf)[0]);
    const rival = second.entrants[0]?.bot.role;
    const who = rival === bot.role ? `${ours}, as ${round.seat},` : `The ${bot.role.noun}`;
    let title = `${ours} ${rival ? "against" : "on"} ${theirs}`;
    if (rival && rival !== bot.role) title = `${ours}'s ${bot.role.noun} against ${theirs}'s ${rival.noun}`;
    const replay = recordReplay(await withRecording(requestFor(bot, round), runner));
    const { outcome, seconds, win } = replay.row;
    const ending = { timeout: "Time ran out", draw: "It was a draw" }[outcome] ?? `${who} ${win ? "won" : "lost"}`;
    const path = `matches/${highlights.length + 1}.html`;
    write(
      path,
      filmPage(bot.game, {
        ...filmOf(bot.game, replay),
        title,
        isWin: win === 1,
        ending: [`${ending} after ${seconds} s.`],
      }),
    );
    highlights.push({ path, title: `${title}: won ${wins} and lost ${losses} of ${gamesInEach(table)}` });
  }
  return highlights;
}
