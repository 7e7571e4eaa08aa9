export const EXIT = { done: 0, didNotHold: 1, badInput: 2, harnessFault: 3, undecided: 4, interrupted: 130 } as const;
