import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { shipped } from "../support/files.ts";
import { btlab, FOLDER, report } from "./support.ts";

const SECRETS = 20;
const LONG_RUN_SEEDS = 6000;

const student = shipped("bots/student.yaml");
const healingBelow = (share) => student.replace("[HealthLow,", `[HealthLow: { below: ${share} },`);
const CLASS = {
  starter: shipped("assignment/bot.yaml"),
  brawler: shipped("bots/brawler.yaml"),
  careless: healingBelow(0.01),
  late: healingBelow(0.2),
  student,
  champion: shipped("bots/champion.yaml"),
};

/** Grades one class under many secrets, and compares each total with that student's total over a long run of other seeds. */
export default function margins() {
  mkdirSync(join(FOLDER, "class"));
  for (const [name, text] of Object.entries(CLASS)) writeFileSync(join(FOLDER, `class/${name}.yaml`), text);
  const rubric = shipped("assignment/rubric.yaml");
  function gradesBy(text, out) {
    writeFileSync(join(FOLDER, "marks.yaml"), text);
    btlab("grade", "class", "--rubric", "marks.yaml", "--out", out);
    return parse(readFileSync(join(FOLDER, out, "grades.csv")), { columns: true });
  }
  const truth = gradesBy(`${rubric}\nhiddenSeeds: ${LONG_RUN_SEEDS}\nsecret: the long run of seeds`, "truth");
  const runs = Array.from({ length: SECRETS }, (_, index) =>
    gradesBy(`${rubric}\nhiddenSeeds: 30\nsecret: secret number ${index}`, `secret-${index}`),
  );
  const holds = (grade, index) => Math.abs(grade.score - truth[index].score) <= grade.score_margin;
  for (const [index, { id, score, score_margin: margin }] of truth.entries())
    report(
      `${id}, ${score} ±${margin} in the long run`,
      `${runs.filter((run) => holds(run[index], index)).length} of ${SECRETS}`,
    );
  report(
    "totals within their margin",
    `${runs.flatMap((run) => run.filter(holds)).length} of ${SECRETS * truth.length}`,
  );
}
