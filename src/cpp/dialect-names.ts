export const DIALECT_NAMES = ["cpp3", "cpp4", "nav2-humble", "nav2-jazzy", "nav2-rolling"] as const;

export type DialectName = (typeof DIALECT_NAMES)[number];

/** How a user's actions behave when they have finished and are ticked again without a reset. */
export const ACTION_STYLES = ["plain", "stateful"] as const;

export type ActionStyle = (typeof ACTION_STYLES)[number];
