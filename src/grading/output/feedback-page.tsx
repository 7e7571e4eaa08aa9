import { VERSION } from "../../files/package-files.ts";
import { botHash } from "../../game/bot.ts";
import { renderPage, Table } from "../../reports/page.tsx";
import type { Grade } from "../grade.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { adviceFor } from "./advice.ts";

export function feedbackPage(grade: Grade, rubric: Rubric): string {
  const { candidate, late, messages, status, student } = grade;
  const { headline, loss, marks, notes } = adviceFor(grade, rubric);
  return renderPage(`${rubric.name}: ${student}`, [
    <p class="quiet">
      {rubric.name}: feedback for {student}
      {late && " (handed in late)"}
    </p>,
    <h1>{headline}</h1>,
    notes.map((note) => <p class="alert">{note}</p>),
    marks.length > 0 && <Table rows={marks} isNumber={(column) => column === 3} />,
    loss && [<h2>How it loses</h2>, <p>{loss.text} To watch one:</p>, <pre>{loss.command}</pre>],
    messages.length > 0 && [
      <h2>{status === "invalid" ? "Errors" : "Warnings, which cost no points"}</h2>,
      <ul>
        {messages.map((message) => (
          <li>{message}</li>
        ))}
      </ul>,
    ],
    <p class="quiet">
      {candidate && `The file was ${candidate.path}. `}
      {candidate?.loaded && `Its tree's hash is ${botHash(candidate.loaded.bot)}. `}
      Graded by btlab {VERSION}, with rules version {rubric.game.rulesVersion}.
    </p>,
  ]);
}
