import { assumptionsOf, joinAssumptions } from "../../analysis/explore/assumptions.ts";
import { describeIncomplete, describePath } from "../../analysis/explore/counterexample.ts";
import { shapeOf } from "../../analysis/explore/diff.ts";
import { VERBS } from "../../analysis/explore/machine.ts";
import type { ModelOptions } from "../../analysis/explore/model.ts";
import { findHappening, type Happening } from "../../analysis/explore/rule.ts";
import { printable } from "../../base/diagnostic.ts";
import { listed, plural } from "../../base/wording.ts";
import { readWith } from "../../language/schema.ts";
import { exploreOptionsOf, placeIn, readingsOf, type Subject } from "../../load/subject.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import { askForDialect, onceFor } from "../dialects.ts";
import type { CaseSubject, Located, Subjects } from "./load-subject.ts";
import { conditionsCalled, nodesCalled, phraseOf, resultsAssumed } from "./rule-phrases.ts";
import { ruleCaseSchema } from "./schema.ts";
import type { Verdict } from "./verdict.ts";

/** A claim about every scenario. */
export interface RuleCase extends Located, CaseSubject {
  readonly name: string;
  /** Whether it must never happen, as opposed to being possible. */
  readonly isForbidden: boolean;
  /** The rule in each dialect that fits the tree. */
  readonly readings: readonly Reading[];
  /** As in "Drive is ticked while BatteryOk fails". */
  readonly wording: string;
}

interface Reading {
  readonly subject: Subject;
  readonly happening: Happening;
  readonly assumed: ModelOptions["assumed"];
}

export async function loadRuleCase(located: Located, data: unknown, subjects: Subjects): Promise<RuleCase> {
  const { game, source, path } = located;
  const fields = readWith(source, ruleCaseSchema(game), data, path);
  const key = fields.never ? "never" : "can";
  if (!fields[key] || (fields.never && fields.can))
    source.fail(source.valueAt(path), 'a rule has either "never" or "can", and says what after it.');
  const about = await subjects.of(located, fields);
  const [event, ...others] = ([key, "while"] as const).flatMap((part) =>
    (fields[part] ?? []).map((text, index) =>
      phraseOf(text, (message) => source.fail(source.valueAt([...path, part, index]), message)),
    ),
  );
  const what = event!.what ?? "ticked";
  const states = others.map((phrase) => ({ ...phrase, what: phrase.what ?? ("success" as const) }));
  const happeningIn = (subject: Subject): Happening => ({
    nodes: nodesCalled(event!, subject),
    what,
    conditions: states
      .filter((state) => state.what !== "running")
      .map((state) => ({ nodes: conditionsCalled(state, subject), holds: state.what === "success" })),
    running: states.filter((state) => state.what === "running").map((state) => nodesCalled(state, subject)),
  });
  const assumed = fields.assume ?? [];
  const refuse = (index: number, message: string): never =>
    source.fail(source.valueAt([...path, "assume", index]), message);
  const readings = readingsOf(about.subject).map((subject) => ({
    subject,
    happening: happeningIn(subject),
    assumed: resultsAssumed(assumed, subject, refuse),
  }));
  const meanwhile = listed(states.map((state) => `${state.name} ${VERBS[state.what]}`));
  const wording = `${event!.name} ${VERBS[what]}${meanwhile && ` while ${meanwhile}`}`;
  return {
    ...located,
    ...about,
    name: fields.name ?? `${key}: ${wording}`,
    isForbidden: key === "never",
    readings,
    wording,
  };
}

export function runRuleCase(specCase: RuleCase, limit?: number): Verdict {
  const { readings } = specCase;
  const verdicts = onceFor(
    readings,
    ({ subject }) => shapeOf(subject),
    (reading) => verdictOn(specCase, reading, limit),
  );
  const clauses = verdicts.map(({ failure, isUndecided }) =>
    isUndecided ? "it is undecided" : failure ? "it is broken" : "it holds",
  );
  const failed = verdicts.find(({ failure }) => failure);
  if (!failed)
    return {
      specCase,
      assumptions: joinAssumptions(
        verdicts.flatMap(({ assumptions = [] }) => assumptions),
        readings.map(({ subject }) => subject),
      ),
    };
  if (new Set(clauses).size === 1) return failed;
  const asked = askForDialect(readings.map(({ subject }, index) => [[subject], clauses[index]!]));
  return {
    specCase,
    isUndecided: true,
    failure: { ...failed.failure!, text: `Undecided.\n${asked}\n${failed.failure!.text}` },
  };
}

function verdictOn(specCase: RuleCase, { assumed, happening, subject }: Reading, limit: number | undefined): Verdict {
  const { game, isForbidden, path, source, wording } = specCase;
  const options = { ...exploreOptionsOf(game, subject, limit), assumed };
  // Plain leaves can play any path that stateful ones can, so what can happen with those can happen with both.
  const { explorer, found, incomplete } = findHappening(
    subject,
    happening,
    options,
    isForbidden ? "plain" : "stateful",
  );
  const proved = { specCase, assumptions: subject.isForeign ? assumptionsOf([subject], explorer) : [] };
  const placeOf = (node: ExpandedNode): string => placeIn(subject, node);
  const failed = (lines: readonly string[]): Verdict => ({
    specCase,
    failure: { at: source.valueAt(path), text: lines.map(printable).join("\n") },
  });
  if (incomplete) {
    const counterexample = incomplete.counterexample
      ? describePath(incomplete.counterexample, placeOf, [`Now perhaps ${wording}.`])
      : [];
    return {
      ...failed(["Undecided.", ...describeIncomplete(incomplete, placeOf), ...counterexample]),
      isUndecided: true,
    };
  }
  if (!found) return isForbidden ? proved : failed([`In no scenario does it happen that ${wording}.`]);
  if (!isForbidden) return proved;
  const unasked =
    happening.conditions.length > 0
      ? [
          "A condition can change in each tick, and after any action that succeeds or runs, whether or not it is checked.",
        ]
      : [];
  return failed([
    `Broken. ${explorer.options.isSparse ? "A" : "A shortest"} counterexample has ${plural(found.tick, "tick")}:`,
    ...describePath(found, placeOf, [`Now ${wording}.`]),
    ...unasked,
  ]);
}
