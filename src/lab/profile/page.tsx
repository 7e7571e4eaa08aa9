import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { formatSeeds } from "../../base/seeds.ts";
import { listed, listSome } from "../../base/wording.ts";
import { briefOf } from "../../game/level.ts";
import { axisLabel, chart, COLORS, marginFor, SYMBOLS } from "../../reports/chart.ts";
import { heatMap } from "../../reports/heat-map.ts";
import { Captioned, renderPage, Table } from "../../reports/page.tsx";
import type { BotProfile, Profile, SkillScore } from "./scores.ts";
import { OVERALL } from "./trials.ts";
import { describeScore, describeWeakest, scoreCells, sideBySide } from "./wording.ts";

/** One episode of a skill's easiest lost tier: why it was lost, and the path of its replay. */
export interface Loss {
  readonly skill: SkillScore;
  readonly explanation: readonly string[];
  readonly page?: string;
}

/** A bot that has a part of the page to itself. */
export interface Featured extends BotProfile {
  readonly losses: readonly Loss[];
}

export function profilePage({ bots, errors, seeds, trials }: Profile, featured: readonly Featured[]): string {
  const title = `Profile of ${listSome(
    bots.map(({ bot }) => bot.name),
    4,
  )}`;
  const body = [
    <h1>{title}</h1>,
    <p class="lead">
      Out of 100, {listed(featured.map(({ bot, overall }) => `${bot.name} scores ${describeScore(overall)}`))}. Each
      skill is tried on levels of rising difficulty, its tiers. The figures in brackets are 95% intervals.
    </p>,
    errors.map((error) => <p class="alert">{error}</p>),
    <Captioned figure={{ svg: skillsChart(featured), caption: "Each skill's score, with its 95% interval." }} />,
    sideBySide(bots).map((group) => <Table rows={scoreCells(group)} isNumber={(column) => column > 0} />),
    featured.map((one) => <BotSection featured={one} />),
    <h2>The trials</h2>,
    <Table rows={[["skill", "what it asks"], ...trials.map(({ name, description }) => [name, description])]} />,
    <h2>Method</h2>,
    <p class="quiet">
      Every tier was played with the seeds {formatSeeds(seeds)}. A skill's score is its mean win rate over its tiers,
      and the overall score is the mean of those. The 95% intervals take the seed as their unit. profile.csv has every
      figure, and episodes.csv has a row for each episode.
    </p>,
  ];
  return renderPage(title, body);
}

function BotSection({ featured }: { readonly featured: Featured }): JSX.Element {
  const { bot, losses } = featured;
  return (
    <>
      <h2>{bot.name}</h2>
      <p>{describeWeakest(featured)}</p>
      <Captioned
        figure={{ svg: tiersChart(featured), caption: `The share of episodes that ${bot.name} wins at each tier.` }}
      />
      {losses.map((loss) => (
        <LossSection loss={loss} />
      ))}
    </>
  );
}

function LossSection({ loss: { explanation, page, skill } }: { readonly loss: Loss }): JSX.Element {
  const { level } = skill.lost!;
  return (
    <>
      <h3>
        {skill.trial.name}: {describeScore(skill)}
      </h3>
      <p>{briefOf(level).join(" ")}</p>
      {page && (
        <p>
          <a href={page}>Watch a loss on {level.name}</a>
        </p>
      )}
      <p class="quiet lines">{explanation.join("\n")}</p>
    </>
  );
}

function skillsChart(bots: readonly BotProfile[]): string {
  const names = bots.map(({ bot }) => bot.name);
  const skills = [...bots[0]!.skills.map(({ trial }) => trial.name), OVERALL];
  const points = bots.flatMap(({ bot, overall, skills: scores }) =>
    [...scores, overall].map(({ score, low, high }, index) => ({
      bot: bot.name,
      skill: skills[index],
      score,
      low,
      high,
    })),
  );
  const place = { y: "bot", fy: "skill" };
  return chart({
    height: 60 + skills.length * (14 + 12 * bots.length),
    marginLeft: marginFor(skills),
    marginRight: marginFor(names) + 12,
    marginBottom: 42,
    x: { domain: [0, 100], grid: true, label: "Score", inset: 8 },
    y: { domain: names, axis: null },
    fy: { domain: skills, axis: "left", label: null, tickFormat: axisLabel, padding: 0.25 },
    color: { domain: names, range: COLORS },
    symbol: { domain: names, range: SYMBOLS },
    marks: [
      Plot.frame({ fill: "#f3f3f6", fillOpacity: 0.6 }),
      Plot.ruleY(points, { ...place, x1: "low", x2: "high", stroke: "bot", strokeWidth: 2 }),
      Plot.dot(points, { ...place, x: "score", fill: "bot", symbol: "bot", r: 3.5 }),
      // Names at the side of the first skill serve as the key.
      Plot.text(
        points.filter(({ skill }) => skill === skills[0]),
        {
          ...place,
          text: (point: { bot: string }) => axisLabel(point.bot),
          fill: "bot",
          frameAnchor: "right",
          textAnchor: "start",
          dx: 8,
        },
      ),
    ],
  });
}

function tiersChart({ skills }: BotProfile): string {
  const cells = skills.flatMap(({ tiers, trial }) =>
    tiers.map(({ number, winRate }) => ({ x: number, y: trial.name, share: winRate })),
  );
  return heatMap(
    cells,
    { domain: [...new Set(cells.map(({ x }) => x))].toSorted((a, b) => a - b), label: "Tier" },
    { domain: skills.map(({ trial }) => trial.name), label: null },
  );
}
