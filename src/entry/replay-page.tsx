// The entry point of a replay page.
import { render } from "preact";
import { mapValues } from "../base/map-values.ts";
import { type BotData, botFromData } from "../game/bot.ts";
import { recordReplay, type ReplayRequest } from "../game/replay.ts";
import { shooterCore } from "../games/shooter/core.ts";
import { view } from "../games/shooter/view/view.ts";
import { unpackPayload } from "../studio/payload.ts";
import { Viewer } from "../studio/viewer/viewer.tsx";

const { data, game } = unpackPayload<Omit<ReplayRequest, "lineup"> & { lineup: Record<string, BotData> }>({
  ...shooterCore,
  view,
});
const replay = recordReplay({ ...data, lineup: mapValues(data.lineup, (bot) => botFromData(game, bot)) });

render(
  <>
    <header class="bar">
      <span class="brand">btlab</span>
      <h1>{replay.bot.name}</h1>
      <span class="quiet">
        on {replay.row.level}, seed {replay.seed}
      </span>
    </header>
    <main class="panes">
      <Viewer replay={replay} />
    </main>
  </>,
  document.getElementById("app")!,
);
