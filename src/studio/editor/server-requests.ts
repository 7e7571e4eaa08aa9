import type { Draft } from "./draft.ts";
import type { OnDisk } from "./settings.ts";

let lastRequest: Promise<unknown> = Promise.resolve();

/** Runs one request at a time, so that an older text never lands after a newer one. */
export function inTurn<Result>(request: () => Promise<Result>): Promise<Result> {
  const result = lastRequest.then(request);
  lastRequest = result.catch(() => undefined);
  return result;
}

/** Saves only if the file is still at `version`. Either way, it says what is on disk now. Call it in turn. */
export async function saveToServer(text: string, version: string): Promise<OnDisk & { saved: boolean }> {
  const response = await fetch("file", { method: "PUT", headers: { "If-Match": version }, body: text });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as OnDisk & { saved: boolean };
}

export async function readFromServer(): Promise<OnDisk> {
  return (await (await fetch("file")).json()) as OnDisk;
}

/** A failure is not reported, since the browser has a copy, and leaving with unsaved work asks first. */
export function putDraft(draft: Draft): void {
  void inTurn(() => fetch(`drafts/${draft.id}`, { method: "PUT", body: JSON.stringify(draft) }));
}

export function deleteDraft(id: string): void {
  void inTurn(() => fetch(`drafts/${id}`, { method: "DELETE" }));
}
