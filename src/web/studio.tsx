// The entry point of the studio's page.
import { render } from "preact";
import { unpackPayload } from "./payload.ts";
import type { StudioSettings } from "./studio/settings.ts";
import { Studio } from "./studio/studio.tsx";

render(<Studio settings={unpackPayload<StudioSettings>()} />, document.getElementById("app")!);
