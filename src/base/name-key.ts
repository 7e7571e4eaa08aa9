/** Two names are the same name when their keys are equal. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** As `nameKey`, for the blackboard's keys and text. Numbers in them stay apart and keep their signs, as in `cell_1_12`. */
export function idKey(id: string): string {
  return id.toLowerCase().replace(/[\s_-]+/g, (gap, at: number, text: string) => {
    const before = text[at - 1] ?? "";
    if (!/\d/.test(text[at + gap.length] ?? "")) return "";
    if (gap.endsWith("-") && (gap.length > 1 || !/[\p{L}\d]/u.test(before))) return "_-";
    return /\d/.test(before) ? "_" : "";
  });
}
