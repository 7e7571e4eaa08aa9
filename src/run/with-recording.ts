import { hasScripts } from "../game/lineup.ts";
import type { ReplayRequest } from "../game/replay.ts";
import type { Runner } from "./runner.ts";

/** A bot's own code runs only in the sandbox, so its replay needs a recording from there. */
export async function withRecording(request: ReplayRequest, runner: Runner): Promise<ReplayRequest> {
  if (!hasScripts(request.lineup)) return request;
  const [result] = await runner.playAll([{ ...request, observe: { recording: true } }]);
  return { ...request, recording: result!.recording };
}
