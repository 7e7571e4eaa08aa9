// `npm run bench` runs them all, and `npm run bench -- speed scaling` only those named.
import { MACHINE } from "./support.ts";

const ALL = [
  "speed",
  "commands",
  "commits",
  "scaling",
  "bots",
  "trials",
  "proofs",
  "conform",
  "grading",
  "margins",
  "course",
  "memory",
  "python",
];

console.log(MACHINE);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : ALL) {
  console.log(name);
  await (await import(`./${name}.ts`)).default();
}
