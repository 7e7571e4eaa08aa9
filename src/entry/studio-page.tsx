// The entry point of the studio's page.
import "../studio/editor/no-eval.ts";
import { render } from "preact";
import { shooterCore } from "../games/shooter/core.ts";
import { view } from "../games/shooter/view/view.ts";
import type { StudioSettings } from "../studio/editor/settings.ts";
import { Studio } from "../studio/editor/studio.tsx";
import { unpackPayload } from "../studio/payload.ts";

const { data, game } = unpackPayload<StudioSettings>({ ...shooterCore, view });

render(<Studio game={game} settings={data} />, document.getElementById("app")!);
