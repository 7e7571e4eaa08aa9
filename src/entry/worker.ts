// The entry point of a pool's threads.
import { shooterCore } from "../games/shooter/core.ts";
import type { Chunk } from "../run/chunk.ts";
import type { PlayedChunk } from "../run/executor.ts";
import { playChunk } from "../run/play-chunk.ts";

export default (chunk: Chunk): Promise<PlayedChunk> => playChunk(chunk, shooterCore);
