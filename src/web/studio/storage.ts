import type { OnDisk } from "./settings.ts";

export interface Draft {
  readonly fileName: string;
  readonly text: string;
}

/** Each hosted copy keeps its own work. */
const DRAFT_KEY = `btlab studio ${location.pathname}`;

/** A browser may forbid storage, and the studio still works without it. */
export function loadDraft(): Draft | undefined {
  try {
    return (JSON.parse(localStorage.getItem(DRAFT_KEY) ?? "null") as Draft | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. */
export function keepDraft(draft: Draft): boolean {
  try {
    localStorage.setItem(DRAFT_KEY, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function download({ fileName, text }: Draft): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

/** Saves only if the file is still at `version`. Either way, it says what is on disk now. */
export async function saveToServer(text: string, version: string): Promise<OnDisk & { saved: boolean }> {
  const response = await fetch("file", { method: "PUT", headers: { "If-Match": version }, body: text });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as OnDisk & { saved: boolean };
}
