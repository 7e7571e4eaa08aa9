// Remakes the README's picture: `npm run picture`.
import { loadBot } from "../../src/batch/load-bots.ts";
import { loadLevels } from "../../src/batch/load-levels.ts";
import { packagePath } from "../../src/batch/package-files.ts";
import { replayPage } from "../../src/pages/app-page.tsx";
import { launch } from "./chromium.ts";

const [level] = await loadLevels(["level-1"]);
const browser = await launch();
const page = await browser.newPage({
  viewport: { width: 1400, height: 720 },
  deviceScaleFactor: 1.25,
  reducedMotion: "reduce",
});
await page.setContent(replayPage({ bot: await loadBot("student"), level, seed: 2 }));
await page.getByLabel("Timeline").fill("1490");
await page.getByLabel("Timeline").blur();
await page.screenshot({ path: packagePath("docs/replay.png") });
await browser.close();
