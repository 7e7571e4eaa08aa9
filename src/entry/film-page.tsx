// The entry point of a page that shows an episode without its trees.
import { parse } from "devalue";
import { type JSX, render } from "preact";
import { botOf } from "../game/bot.ts";
import type { Film, Replay } from "../game/replay.ts";
import type { Row } from "../game/row.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { view } from "../games/shooter/view/view.ts";
import { unpackPayload } from "../studio/payload.ts";
import { GamePane } from "../studio/viewer/game-pane.tsx";
import { usePlayback } from "../studio/viewer/playback.ts";
import { plainNode } from "../tree/document.ts";

const { data, game } = unpackPayload<string>({ ...shooterCore, view });
const { ending, isWin, title, ...film } = parse(data) as Film;
const replay: Replay = {
  ...film,
  bot: botOf(game, plainNode("Failure")),
  treeTicks: [],
  measures: [],
  row: { win: Number(isWin) } as Row,
};

function FilmPage(): JSX.Element {
  return (
    <>
      <header class="bar">
        <span class="brand">btlab</span>
        <h1>{title}</h1>
      </header>
      <main class="panes film">
        <GamePane replay={replay} playback={usePlayback(replay)} ending={[ending]} />
      </main>
    </>
  );
}

render(<FilmPage />, document.getElementById("app")!);
