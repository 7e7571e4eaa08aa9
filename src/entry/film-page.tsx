// The entry point of a page that shows an episode as it was recorded.
import { parse } from "devalue";
import { type JSX, render } from "preact";
import { type Film, replayOf } from "../game/film.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { view } from "../games/shooter/view/view.ts";
import { unpackPayload } from "../studio/payload.ts";
import { GamePane } from "../studio/viewer/game-pane.tsx";
import { usePlayback } from "../studio/viewer/playback.ts";
import { Viewer } from "../studio/viewer/viewer.tsx";

const { data, game } = unpackPayload<string>({ ...shooterCore, view });
const film = parse(data) as Film;
const replay = replayOf(game, film);

function FilmPage(): JSX.Element {
  const playback = usePlayback(replay, replay.frames.length - 1, replay.bot.game.ticksPerSecond);
  return (
    <>
      <header class="bar">
        <span class="brand">btlab</span>
        <h1>{film.title}</h1>
      </header>
      <main class={film.shown ? "panes" : "panes film"}>
        {film.shown ? (
          <Viewer replay={replay} ending={film.ending} />
        ) : (
          <GamePane replay={replay} playback={playback} ending={film.ending} />
        )}
      </main>
    </>
  );
}

render(<FilmPage />, document.getElementById("app")!);
