import { afterAll, expect, onTestFinished, vi } from "vitest";
import { launchChromium } from "./browsers.ts";

const browser = await launchChromium();
afterAll(() => browser.close());

export const expectSoon = (read, message) => expect.poll(read, { timeout: 30_000, message });
export const node = (page, id) => page.locator(`[data-id="${id}"]`).first();
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** A browser profile. Its tabs share their storage. */
export async function newProfile(options = {}) {
  const profile = await browser.newContext({
    viewport: { width: 1366, height: 720 },
    reducedMotion: "reduce",
    ...options,
  });
  onTestFinished(() => profile.close());
  return profile;
}

/** A paused page. The test fails if it logs an error, or asks for anything but its own origin. */
export async function open(address, profile) {
  const page = await (profile ?? (await newProfile())).newPage();
  const faults = [];
  const isOwn = (url) => url.startsWith("blob:") || new URL(url).origin === new URL(address).origin;
  page.on("console", (message) => {
    // A tab goes on asking for its file after its server has stopped, or has started again at another address.
    const isOrphan =
      /ERR_CONNECTION/.test(message.text()) || (/404/.test(message.text()) && message.location().url.endsWith("/file"));
    if (message.type() === "error" && !isOrphan) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
  page.on("dialog", (dialog) => dialog.accept());
  onTestFinished(() => expect(faults).toEqual([]));
  await page.goto(address);
  return page;
}

export async function startStudio(folder, ...words) {
  const { child, ended, output } = folder.start("studio", ...words);
  const [address] = await vi.waitUntil(() => /http\S+/.exec(output.stdout), { timeout: 60_000 });
  return { address, stop: () => child.kill("SIGKILL") && ended };
}
