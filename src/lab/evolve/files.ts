import { existsSync } from "node:fs";
import { basename } from "node:path";
import { readText } from "../../files/read-file.ts";
import { printBot } from "../../game/read-bot.ts";
import { fileStem } from "../../language/formats.ts";
import { comparisonsCsv } from "../compare/comparisons.ts";
import { curveCsv, curveSvg } from "./curve.ts";
import type { Candidate } from "./candidate.ts";
import type { Evolved } from "./evolve.ts";
import type { Fitness } from "./fitness.ts";
import { frontCsv, frontSvg } from "./front.ts";

/** What the description of an evolved bot starts with, before its command. */
export const MADE_BY = "Made by: ";

const stemOf = (path: string): string => path.replace(/\.yaml$/i, "");

/** Only a bot that evolution wrote may be replaced. One with a front is kept too, since people go on from those trees and edit them. */
export function isReplaceable(path: string): boolean {
  return (
    existsSync(path) && readText(path).includes(`${MADE_BY}btlab evolve`) && !existsSync(`${stemOf(path)}-front.csv`)
  );
}

/** The bot's file at this path, and those that go beside it. */
export function evolvedFiles(
  { bot, curve, front, onTrained, onUnseen, onFitness }: Evolved,
  path: string,
  { weights }: Fitness,
): Map<string, string> {
  const stem = stemOf(path);
  const comparisons = comparisonsCsv([...onTrained, ...(weights ? [onFitness] : []), ...onUnseen], (one) =>
    onUnseen.includes(one) ? "unseen levels" : "fresh seeds",
  );
  const frontFile = ({ size }: Candidate): string => `${stem}-${size}-nodes.yaml`;
  const files = new Map([
    [path, printBot(bot)],
    [`${stem}-curve.csv`, curveCsv(curve)],
    [`${stem}-curve.svg`, curveSvg(curve, weights ? "fitness" : "reward")],
    [`${stem}-comparison.csv`, comparisons],
  ]);
  if (front.length === 0) return files;
  files.set(
    `${stem}-front.csv`,
    frontCsv(front, (candidate) => basename(frontFile(candidate))),
  );
  files.set(`${stem}-front.svg`, frontSvg(front));
  for (const candidate of front) {
    const file = frontFile(candidate);
    files.set(file, printBot({ ...candidate.bot, name: fileStem(file), description: `${bot.description} --front` }));
  }
  return files;
}
