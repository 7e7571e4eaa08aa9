// The entry point of a replay page.
import { render } from "preact";
import { type Showing, shoot } from "./film.ts";
import { unpackPayload } from "./payload.ts";
import { Viewer } from "./viewer/viewer.tsx";

const film = shoot(unpackPayload<Showing>());

render(
  <>
    <header class="bar">
      <span class="brand">btlab</span>
      <h1>{film.bot.name}</h1>
      <span class="quiet">
        on {film.level.name}, seed {film.seed}
      </span>
    </header>
    <main class="panes">
      <Viewer film={film} />
    </main>
  </>,
  document.getElementById("app")!,
);
