// What each platform does with an upload. Canvas and Moodle are modelled on their source, the others on their manuals.
import { parse } from "csv-parse/sync";

/**
 * After lib/gradebook_importer.rb. `course` has each assignment's scores by user id, and may have `groups` of user ids.
 * Returns the scores afterwards.
 */
export function importIntoCanvas(text, { groups = [], scores }) {
  const [header, ...rows] = parse(text, { bom: true, relax_column_count: true });
  const idColumn = /LastName/.test(header[0]) ? 2 : 1;
  if (!/Student|LastName/.test(header[0]) || !/ID/.test(header[idColumn]))
    throw new Error("The header row is invalid.");
  const after = structuredClone(scores);
  for (const [column, title] of header.entries()) {
    if (column <= idColumn || /^(SIS |Section|Integration ID|Root Account)|(Current|Final) (Score|Points)/.test(title))
      continue;
    // An unknown column becomes a new assignment.
    const own = (after[/\((\d+)\)$/.exec(title)?.[1] ?? title] ??= {});
    const before = { ...own };
    for (const row of rows.filter(([first]) => !/Points Possible/.test(first))) {
      const id = row[idColumn];
      if (row[column] === (before[id] ?? "")) continue;
      for (const member of groups.find((ids) => ids.includes(id)) ?? [id]) own[member] = row[column];
    }
  }
  return after;
}

/** After `infer_comment_context_from_filename`. Returns the user and the attachment that a file answers, if any. */
export function reuploadToCanvas(name) {
  const parts = name.split("_");
  const numbers = parts.filter((part) => /^\d+$/.test(part));
  return parts.at(-1).startsWith("link") || numbers.length < 2 ? undefined : numbers.slice(0, 2);
}

/** After mod/assign/feedback/offline. `records` has each participant's grade, comment, and the time when those last changed. */
export function importIntoMoodle(text, records, maximum) {
  const rows = parse(text, { bom: true, columns: true });
  for (const needed of ["Identifier", "Grade", "Last modified (grade)"])
    if (!(needed in rows[0])) throw new Error(`There is no ${needed}.`);
  const after = structuredClone(records);
  for (const row of rows) {
    const record = after[row.Identifier.replace("Participant ", "")];
    const isStale = record.modified > (Number(row["Last modified (grade)"]) || 0);
    if (row.Grade !== "" && !isStale && Number(row.Grade) <= maximum) record.grade = row.Grade;
    if ("Feedback comments" in row) record.comment = row["Feedback comments"];
  }
  return after;
}

/** After mod/assign/feedback/file/importziplib.php. Returns the participant or the group that a file goes to, if any. */
export function feedbackToMoodle(name) {
  const [, id, kind] = name.replace("/", "_").split("_");
  return /^\d+$/.test(id) && kind === "assignsubmission" ? id : undefined;
}

/** Blackboard and Brightspace set every cell of every grade column that is uploaded. `scores` is by header, and then by id. */
export function importByHeader(text, idHeader, scores) {
  const after = structuredClone(scores);
  for (const row of parse(text, { bom: true, columns: true }))
    for (const [header, cell] of Object.entries(row))
      if (header in after) after[header][row[idHeader].replace("#", "")] = cell;
  return after;
}
