import { readFileSync } from "node:fs";
import { packagePath } from "../../src/files/package-files.ts";

const read = (name) => readFileSync(packagePath(`bots/${name}.yaml`), "utf8");
const custom = (body) => `import { action } from "btlab";\nexport default action("Act", () => { ${body} });`;

/** A Canvas download's files: working bots, no two alike. */
export function healthyClass(size) {
  const designs = [
    (tweak) => read("student").replace("[HealthLow,", `[HealthLow: {below: ${tweak}},`),
    (tweak) => read("champion").replace("healBelow: 0.55", `healBelow: ${tweak}`),
    (tweak) =>
      read("brawler").replace("[TargetClosestEnemy,", `[EnemyFar: {within: ${tweak * 20}}, TargetClosestEnemy,`),
  ];
  return Object.fromEntries(
    Array.from({ length: size }, (_, index) => [
      `student${index}_${1000 + index}_${5000 + index}_bot.yaml`,
      designs[index % 3](0.3 + index / 1000),
    ]),
  );
}

/** By id: the file, its contents and the status that it should get. */
export const TROUBLE = {
  1001: ["broken_1001_1_bot.yaml", "tree:\n\t- oops", "invalid"],
  1002: ["empty_1002_1_bot.yaml", "", "invalid"],
  1003: ["binary_1003_1_bot.yaml", Uint8Array.from({ length: 999 }, (_, index) => (index * 37) % 256), "invalid"],
  1004: ["endless_1004_1_bot.ts", custom("for (;;);"), "graded"],
  1005: ["hungry_1005_1_bot.ts", custom("const all = []; for (;;) all.push(new Array(1e6).fill(0));"), "graded"],
  1006: ["student0_1006_1_bot.yaml", "tree: Stop", "graded"],
  1007: ["=1+1_1007_1_bot.yaml", "name: <script>\ntree: <script>", "invalid"],
  1008: ["<script>_1008_1_essay.pdf", "%PDF", "missing"],
  1009: ["damaged_1009_1_bot.zip", "PK not really", "review"],
};
