export const LAYOUT_NAMES = ["canvas", "moodle", "blackboard", "brightspace", "gradescope", "folders"] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];
