import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Random } from "../../src/base/random.ts";
import { parseBot } from "../../src/index.ts";
import { rootsOf } from "../../src/studio/editor/analyse.ts";
import { descendants } from "../../src/tree/document.ts";
import { scratch } from "../support/files.ts";
import { expectSoon, open, startStudio } from "./page.ts";

const START = `# c: the top
tree:
  selector:
    # c: over Heal
    - Heal # c: beside Heal
    - sequence: [GunAvailable, MoveToClosestGun] # c: a line
    - sequence:
        - EnemyFar: { within: 9 } # c: far
        # c: over not
        - not: OutOfAmmo
        - Shoot
    - MoveToExit # c: last
subtrees:
  # c: over a subtree
  Heal:
    sequence:
      - HealthLow # c: low
      - MoveToClosestHealth
  Spare: { not: Stop } # c: unused
`;
const NODES = ["Shoot", "HealthLow", "Wait", "sequence", "selector", "cooldown", "not", "randomSelector", "Heal"];
const VALUES = ["0.3", "2", "2,5", "0.3e", "", "a: b # x"];
const commentsIn = (text) => (text.match(/# c: [\w ]*\w/g) ?? []).toSorted();

/** Each is what a person does with the keyboard or the mouse. Those that may delete return true. */
function actionsOn(page, random) {
  const { keyboard } = page;
  const anyNode = async () => page.locator(".node").nth(random.between(0, (await page.locator(".node").count()) - 1));
  const typeInto = async (key, text) => {
    await keyboard.press(key);
    await keyboard.press("Control+a");
    await keyboard.press("Backspace");
    await keyboard.type(text);
    await keyboard.press("Enter");
    await keyboard.press("Escape");
  };
  return {
    click: async () => (await anyNode()).locator(".type").click(),
    step: () => keyboard.press(random.pick(["ArrowUp", "ArrowDown", "Enter"])),
    move: () => keyboard.press(`Alt+Arrow${random.pick(["Up", "Down", "Left", "Right"])}`),
    unwrap: () => keyboard.press(random.pick(["u", "Shift+U"])),
    remove: () => keyboard.press("Delete").then(() => true),
    add: () => typeInto("a", random.pick(NODES)),
    option: () => typeInto("e", random.pick(VALUES)),
    extract: () => typeInto("x", `Part${random.between(0, 5)}`),
    async button() {
      const buttons = page.locator(".commands button:enabled");
      const count = await buttons.count();
      const button = count > 0 && buttons.nth(random.between(0, count - 1));
      const label = button && (await button.textContent());
      if (button) await button.click();
      return label === "Delete";
    },
    async drag() {
      const targetPosition = { x: random.pick([4, 30]), y: 8 };
      await (await anyNode()).dragTo(await anyNode(), { sourcePosition: { x: 20, y: 8 }, targetPosition });
    },
  };
}

test.each(Array.from({ length: Number(process.env.STUDIO_RUNS ?? 4) }, (_, seed) => seed))(
  "after each step of random use %i, the focus is in the tree, the file is what is shown, no comment is lost, and undo restores it",
  async (seed) => {
    const folder = scratch({
      "bot.yaml": START,
      "room.yaml": "timeLimitSeconds: 1\nmap: |\n  #####\n  #@.>#\n  #####",
    });
    const page = await open((await startStudio(folder, "--levels", "room.yaml")).address);
    const random = new Random(seed, 0);
    const actions = actionsOn(page, random);
    async function saved() {
      await page.keyboard.press("Control+s");
      await page.getByRole("button", { name: "Saved", exact: true }).waitFor();
      return readFileSync(folder.path("bot.yaml"), "utf8");
    }
    const chosen = () => page.locator(".node[aria-selected=true]").getAttribute("data-id");
    const shown = () =>
      page
        .locator(".node")
        .evaluateAll((all) => all.map((one) => `${one.dataset.id} ${one.querySelector(".type").textContent}`));

    let before = START;
    let edits = 0;
    for (let step = 0; step < 40; step++) {
      const [name, chosenBefore] = [random.pick(Object.keys(actions)), await chosen()];
      const mayDelete = (await actions[name]()) === true;
      const where = `step ${step}, ${name}, on ${chosenBefore} of\n${before}`;
      await expectSoon(() => page.evaluate(() => document.activeElement.className), where).toBe("tree");
      const text = await saved();
      const inFile = rootsOf(parseBot(text))
        .flatMap(descendants)
        .map(({ id, type }) => `${id} ${type}`);
      const [folded, onScreen] = [await page.locator("[aria-expanded=false]").count(), await shown()];
      expect(onScreen, where).toEqual(folded > 0 ? onScreen.filter((one) => inFile.includes(one)) : inFile);
      expect(commentsIn(text), where).toEqual(commentsIn(before).filter((one) => !mayDelete || text.includes(one)));
      if (text === before) continue;

      edits++;
      await page.keyboard.press("Control+z");
      expect(await saved(), where).toBe(before);
      expect(await chosen(), where).toBe(chosenBefore);
      await page.keyboard.press("Control+Shift+z");
      expect(await saved(), where).toBe(text);
      before = text;
    }
    expect(edits).toBeGreaterThan(10);
  },
  120_000,
);
