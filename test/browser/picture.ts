// Remakes the README's picture: `npm run picture`.
import { packagePath } from "../../src/files/package-files.ts";
import { fullRequest } from "../../src/game/play.ts";
import { loadBot, loadLevels } from "../../src/index.ts";
import { replayPage } from "../../src/studio/server/app-page.tsx";
import { launchChromium } from "./browsers.ts";

const [level] = await loadLevels(["level-1"]);
const browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: 1400, height: 720 },
  deviceScaleFactor: 1.25,
  colorScheme: "dark",
  reducedMotion: "reduce",
});
await page.setContent(replayPage(fullRequest({ bot: await loadBot("student"), level, seed: 2 })));
await page.getByLabel("Timeline").fill("1490");
await page.getByLabel("Timeline").blur();
await page.screenshot({ path: packagePath("docs/replay.png") });
await browser.close();
