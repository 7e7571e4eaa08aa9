// The entry point of a replay page.
import { render } from "preact";
import { recordReplay, type ReplayRequest } from "../game/replay.ts";
import { unpackPayload } from "../studio/payload.ts";
import { Viewer } from "../studio/viewer/viewer.tsx";

const replay = recordReplay(unpackPayload<ReplayRequest>());

render(
  <>
    <header class="bar">
      <span class="brand">btlab</span>
      <h1>{replay.bot.name}</h1>
      <span class="quiet">
        on {replay.level.name}, seed {replay.seed}
      </span>
    </header>
    <main class="panes">
      <Viewer replay={replay} />
    </main>
  </>,
  document.getElementById("app")!,
);
