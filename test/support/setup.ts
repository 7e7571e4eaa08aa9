import { tmpdir } from "node:os";
import { join } from "node:path";
// esbuild keeps the working folder of its first import, which must not be one that a test will remove.
import "esbuild";
import fc from "fast-check";

// Set PROPERTY_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: 200 });

// The games that tests trust must not reach the user's own list.
process.env.XDG_STATE_HOME = join(tmpdir(), "btlab-test-state");
