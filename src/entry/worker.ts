// The entry point of a pool's threads.
export { default } from "../run/play-chunk.ts";
