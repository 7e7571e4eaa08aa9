/** Two names are the same name when their keys are equal. */
export function nameKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
