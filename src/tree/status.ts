export type Status = "success" | "failure" | "running";

/** How traces and spec files write a status. */
export const LETTERS = { success: "S", failure: "F", running: "R" } as const;

export const STATUSES: readonly Status[] = ["success", "failure", "running"];
