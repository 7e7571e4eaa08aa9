import type { JSX } from "preact";
import { figure } from "../../base/wording.ts";
import type { TreeTick } from "../../game/replay.ts";
import type { Value } from "../../tree/blackboard.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";

interface BlackboardViewProps {
  readonly entries: TreeTick["blackboard"];
  readonly vocabulary: Vocabulary;
  readonly spell: (name: string) => string;
}

/** The tree's own keys come before the game's. */
export function BlackboardView({ entries, vocabulary, spell }: BlackboardViewProps): JSX.Element {
  const isGames = ([key]: readonly [string, Value]): number => Number(vocabulary.fields.has(key));
  return (
    <dl>
      {entries
        .toSorted((a, b) => isGames(a) - isGames(b))
        .map(([key, value]) => (
          <div>
            <dt>{spell(key)}</dt>
            <dd>{typeof value !== "number" ? String(value) : Number.isFinite(value) ? figure(value, 2) : "none"}</dd>
          </div>
        ))}
    </dl>
  );
}
