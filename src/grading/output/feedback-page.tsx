import type { JSX } from "preact";
import { VERSION } from "../../files/package-files.ts";
import { botHash } from "../../game/bot.ts";
import { renderPage, Table } from "../../reports/page.tsx";
import type { Hint } from "../criteria/kind.ts";
import type { Grade } from "../grade.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { adviceFor } from "./advice.ts";

export function feedbackPage(grade: Grade, rubric: Rubric): string {
  const { candidate, late, messages, status, student } = grade;
  const { error, headline, marks, notes, steps } = adviceFor(grade, rubric);
  return renderPage(`${rubric.name}: ${student}`, [
    <p class="quiet">
      {rubric.name}: feedback for {student}
      {late && " (handed in late)"}
    </p>,
    <h1>{headline}</h1>,
    notes.map((note) => <p class="alert">{note}</p>),
    error && <Shown hint={error} />,
    steps.length > 0 && [
      <h2>What to do next</h2>,
      <ol>
        {steps.map((step) => (
          <li>
            <strong>{step.title}</strong>
            <Shown hint={step} />
          </li>
        ))}
      </ol>,
    ],
    marks.length > 0 && [<h2>Your marks</h2>, <Table rows={marks} isNumber={(column) => column === 3} />],
    messages.length > 0 && [
      <h2>{status === "invalid" ? "What to fix" : "Warnings"}</h2>,
      <ul>
        {messages.map((message) => (
          <li>{message}</li>
        ))}
      </ul>,
    ],
    <p class="quiet">
      {candidate && `The file was ${candidate.path}. `}
      {candidate?.loaded && `Its tree's hash is ${botHash(candidate.loaded.bot)}. `}
      Graded by btlab {VERSION}, with rules version {rubric.role.game.rulesVersion}.
    </p>,
  ]);
}

function Shown({ hint: { command, text } }: { readonly hint: Hint }): JSX.Element {
  // Indented lines are traces, whose columns must line up.
  const parts = text.split(/\n((?: +.*\n?)+)/).filter(Boolean);
  return (
    <>
      {parts.map((part) => (part.startsWith(" ") ? <pre>{part}</pre> : <p class="lines">{part}</p>))}
      {command && <pre>{command}</pre>}
    </>
  );
}
