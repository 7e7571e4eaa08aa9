import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { launch } from "puppeteer-core";

/** Takes a browser from an environment variable, or from the PATH. */
function find(variable, ...names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
}

/** Playwright needs a Firefox of its own making, and Puppeteer drives an ordinary one. */
export function launchFirefox() {
  return launch({ browser: "firefox", executablePath: find("FIREFOX", "firefox", "firefox-esr") });
}
