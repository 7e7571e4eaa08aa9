import * as z from "zod";
import { dirname } from "node:path";
import { stringify } from "yaml";
import { asFault } from "../../base/diagnostic.ts";
import { HarnessError } from "../../base/errors.ts";
import { mapValues } from "../../base/map-values.ts";
import { matchName, slug } from "../../base/wording.ts";
import { pathFrom, readYaml } from "../../files/read-file.ts";
import { loadEach, referredFrom } from "../../files/references.ts";
import { expandBot } from "../../game/bot.ts";
import type { Game } from "../../game/contract.ts";
import { refuseOtherKinds } from "../../game/file-kind.ts";
import { type Role, seatsOf } from "../../game/role.ts";
import { loadCase, nameOfCase } from "../../lab/spec/load-spec.ts";
import { Subjects } from "../../lab/spec/load-subject.ts";
import { runOnTree, runPlayCase } from "../../lab/spec/run-case.ts";
import { playCaseSchema, ruleCaseSchema, traceCaseSchema } from "../../lab/spec/schema.ts";
import { readWith, text } from "../../language/schema.ts";
import { type Source, valueUnder } from "../../language/source.ts";
import { loadBot } from "../../load/load-bots.ts";
import { isLevelName } from "../../load/load-levels.ts";
import { subjectOf } from "../../load/subject.ts";
import type { ExpandedNode } from "../../tree/expand.ts";
import type { Vocabulary } from "../../tree/vocabulary.ts";
import { GAME_FILE } from "../handout-paths.ts";
import { shortened } from "../messages.ts";
import { defineKind, type SubmittedTree } from "./kind.ts";
import { Scale, scaleFields } from "./scale.ts";
import { casesAbout, GIVEN_SPECS, withoutTrees } from "./spec-cases.ts";

// The instructor's cases and rules.

export const spec = defineKind({
  key: "spec",
  fields: () => ({
    spec: text.describe(
      "A [spec file](specs.md) of yours. The figure is the share of its cases and rules that the tree passes.",
    ),
    hidden: z.boolean().optional().describe("Keeps that spec from students, who learn only how many passed."),
    ...scaleFields,
  }),
  async load(written, context) {
    const [{ hidden = false, leaderboard, name }, { path, refuse, role, source }] = [written, context];
    const scale = new Scale(written, context, { isOptional: true, isShare: true });
    if (hidden && leaderboard) refuse("leaderboard", "leaderboard has no meaning with hidden. Remove it.");
    const cases = await referredFrom(source, [...path, "spec"], () => readYaml(pathFrom(source.file, written.spec)));
    checkForm(role, cases);
    return {
      scale,
      goal: scale.describe(`passing ${hidden ? "hidden" : "the given"} cases and rules`),
      isHidden: hidden,
      models: () => modelsIn(role, cases),
      async markTree(work) {
        const { failures, total } = await failuresIn(cases, work);
        const figure = 1 - failures.length / total;
        const measured = `${total - failures.length} of ${total} passed`;
        return { share: scale.shareAt(figure), measured, publicFigure: figure, remarks: hidden ? [] : failures };
      },
      advise: ({ remarks = [] }, { command }) =>
        hidden
          ? { text: "Some hidden cases fail. Read again what the assignment asks of the tree." }
          : {
              text: ["Change your tree so that these cases pass.", ...shortened(remarks)].join("\n"),
              command: command("test", GIVEN_SPECS),
            },
      copy({ files, isForGrader, starterName }) {
        if (hidden && !isForGrader)
          return {
            ...mapValues({ ...written }, () => undefined),
            name,
            points: written.points,
            needs: written.needs,
            scaledBy: written.scaledBy,
            byHand: true,
          };
        const wanted = `${GIVEN_SPECS}/${slug(name)}.yaml`;
        const free = files.has(wanted) ? wanted.replace(".yaml", `-${files.size}.yaml`) : wanted;
        const top = { game: role.game.code && `../${GAME_FILE}`, [role.noun]: `../${starterName}` };
        files.set(free, withoutComments(role.game, cases, top));
        return { spec: free };
      },
    };
  },
});

/** Whether the names in it are right depends on each student's tree, so only its form is checked. */
function checkForm(role: Role, source: Source): void {
  const { game } = role;
  refuseOtherKinds(source, "spec", game);
  for (const { data, isInline, kind, path } of casesAbout(game, source)) {
    const refuse = (message: string): void => source.error(source.valueAt(path), message);
    if (isInline) refuse("this case has a tree of its own, so it says nothing of a submission. Remove it.");
    else if (kind === "rule") readWith(source, ruleCaseSchema(game), data, path);
    else if (kind === "trace") {
      if (readWith(source, traceCaseSchema(game), data, path).expect.length === 0)
        refuse("this case expects nothing yet.");
    } else if (Object.keys(seatsOf(game)).length > 1 || role.seats.length === 0)
      refuse("in a rubric's spec, only a bot that has no opponent plays whole games. Use a criterion with a measure.");
    else if (!readWith(source, playCaseSchema(role), data, path).level.every((name) => isBuiltInLevel(game, name)))
      refuse("in a rubric's spec, whole games are played only on built-in levels. Use a criterion with a measure.");
  }
  source.check();
}

/** A level's name that has no file's extension, and picks no tiers of a file. */
function isBuiltInLevel(game: Game, name: string): boolean {
  return !/\.\D|:/.test(name.replace("..", "")) && isLevelName(game, name);
}

/** The trees that it names, which are likely to be model solutions. */
async function modelsIn(role: Role, { data, file }: Source): Promise<ExpandedNode[]> {
  const named = [data, ...[valueUnder(data, "cases")].flat()].map((part) => valueUnder(part, role.noun));
  const bots = await loadEach([...new Set(named.filter((one) => typeof one === "string"))], (reference) =>
    loadBot(role, reference, dirname(file)).catch(asFault),
  );
  return bots.flatMap((bot) => (typeof bot === "string" ? [] : expandBot(bot)));
}

/** `top` has the keys that name the game and the tree. */
function withoutComments(game: Game, { data }: Source, top: object): string {
  const plain = mapValues(withoutTrees(game, data as object, "game"), (value, key) =>
    matchName(key, ["cases"]) ? (value as object[]).map((one) => withoutTrees(game, one)) : value,
  );
  return stringify({ ...top, ...plain }, { aliasDuplicateObjects: false });
}

/** A case that does not fit the tree, as when it names a subtree that is not there, has failed. */
async function failuresIn(
  source: Source,
  { bot, limit, path: file, runner }: SubmittedTree,
): Promise<{ failures: string[]; total: number }> {
  const subject = subjectOf(file, bot);
  const subjects = new Subjects({ ...subject, root: withoutLeafLabels(subject.root, subject.vocabulary) });
  const cases = casesAbout(bot.game, source);
  const failures: string[] = [];
  for (const written of cases) {
    const specCase = await loadCase(written, subjects).catch(asFault);
    if (typeof specCase === "string") failures.push(`Failed "${nameOfCase(written)}": ${specCase}`);
    else if ("misfit" in specCase) failures.push(`Failed "${specCase.name}": ${specCase.misfit.message}`);
    else {
      await limit.check();
      const { failure, isUndecided } =
        "matchups" in specCase ? await runPlayCase(specCase, runner, limit) : limit.run(() => runOnTree(specCase));
      if (isUndecided)
        throw new HarnessError("a rule could be neither proved nor broken, since the tree has too many states");
      if (failure) failures.push(`Failed "${specCase.name}".`);
    }
  }
  return { failures, total: cases.length };
}

/** A node that is merely labelled `Fire` must not pass for that leaf in a trace. */
function withoutLeafLabels(node: ExpandedNode, vocabulary: Vocabulary): ExpandedNode {
  const label = node.label !== undefined && vocabulary.find(node.label) ? undefined : node.label;
  return { ...node, label, children: node.children.map((child) => withoutLeafLabels(child, vocabulary)) };
}
