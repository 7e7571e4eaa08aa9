import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { printBot } from "../../src/game/read-bot.ts";
import { studentWithout } from "../support/bots.ts";
import { btlab, FOLDER } from "./support.ts";

export default function bots() {
  const lessened = ["dodging", "healing", "ammo fetching"].map((skill, index) => {
    writeFileSync(join(FOLDER, `${index}.yaml`), printBot(studentWithout(skill)));
    return `${index}.yaml`;
  });
  console.log(
    btlab("run", "idle,rusher,brawler,student,champion,evolved", ...lessened, "--seeds", "1000", "--out", "bots.csv")
      .stdout,
  );
  console.log(
    btlab("run", "student,champion,evolved", "--levels", "dungeon-0..999", "--seeds", "1", "--out", "dungeons.csv")
      .stdout,
  );
}
