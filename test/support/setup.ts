import fc from "fast-check";

// Set PROPERTY_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: 200 });
