// The entry point of the studio's page.
import { render } from "preact";
import type { StudioSettings } from "../studio/editor/settings.ts";
import { Studio } from "../studio/editor/studio.tsx";
import { unpackPayload } from "../studio/payload.ts";

render(<Studio settings={unpackPayload<StudioSettings>()} />, document.getElementById("app")!);
