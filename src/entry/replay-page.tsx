// The entry point of a replay page.
import { render } from "preact";
import { recordReplay, type ReplayRequest } from "../game/replay.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { view } from "../games/shooter/view/view.ts";
import { unpackPayload } from "../studio/payload.ts";
import { Viewer } from "../studio/viewer/viewer.tsx";

const { data, game } = unpackPayload<ReplayRequest>({ ...shooterCore, view });
const replay = recordReplay({ ...data, bot: { ...data.bot, game } });

render(
  <>
    <header class="bar">
      <span class="brand">btlab</span>
      <h1>{data.bot.name}</h1>
      <span class="quiet">
        on {data.level.name}, seed {replay.seed}
      </span>
    </header>
    <main class="panes">
      <Viewer replay={replay} />
    </main>
  </>,
  document.getElementById("app")!,
);
