// A file may fit several dialects. An answer is given only if it is the same in each.
import { listed } from "../base/wording.ts";
import type { Subject } from "../load/subject.ts";

/** Each answer is a clause, such as "they differ", with the trees for which it was found. */
export function askForDialect(answers: readonly (readonly [readonly Subject[], string])[]): string {
  const clauses = [...new Set(answers.map(([, clause]) => clause))].map((clause) => {
    const names = answers.flatMap(([trees, own]) => (own === clause ? dialectsOf(trees) : []));
    return `With ${listed(names, "or")}, ${clause}.`;
  });
  return `The answer depends on the dialect. ${clauses.join(" ")} Say which it is with --dialect, or with "dialect" in a spec.`;
}

export function dialectsOf(trees: readonly Subject[]): string {
  return [...new Set(trees.map(({ bot }) => bot?.foreign?.dialect?.name ?? `version ${bot?.tree.xml?.version}`))].join(
    " against ",
  );
}

/** Works out an answer once for all the items that have one key. */
export function onceFor<Item, Answer>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  work: (item: Item) => Answer,
): Answer[] {
  const answers = new Map<string, Answer>();
  return items.map((item) => {
    const key = items.length > 1 ? keyOf(item) : "";
    if (!answers.has(key)) answers.set(key, work(item));
    return answers.get(key)!;
  });
}
