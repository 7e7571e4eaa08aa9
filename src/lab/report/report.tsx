import type { JSX } from "preact";
import { formatSeeds } from "../../base/seeds.ts";
import { commandLine, figure, plural } from "../../base/wording.ts";
import type { Draft } from "../../files/output-folder.ts";
import { VERSION } from "../../files/package-files.ts";
import type { Figure } from "../../game/extras.ts";
import { countRounds, roundOf } from "../../game/matchup.ts";
import { seedLabel } from "../../game/row.ts";
import { Captioned, renderPage, Table } from "../../reports/page.tsx";
import type { Findings } from "../experiment/findings.ts";
import { type Contender, paramsAt } from "../experiment/grid.ts";
import { botPath, episodeFlags, GAME_COPY } from "../experiment/manifest.ts";
import { summaryCells } from "../summary.ts";
import {
  differenceFigures,
  distributionFigures,
  leaders,
  levelFigures,
  MAX_RANKED,
  rankingFigures,
} from "./figures.ts";
import { sweepFigures } from "./sweep-figures.ts";

const MAX_VERDICTS = 200;

/** Writes report.html, and each of its figures as an SVG file. */
export function writeReport(findings: Findings, draft: Draft): void {
  const { answer, experiment, ranked, scopes, summary, verdicts } = findings;
  const { contenders, description, matchups, measure, name, namedContrasts, role, seeds, until } = experiment;
  const figures = {
    differences: differenceFigures(findings),
    ranking: rankingFigures(findings),
    sweeps: sweepFigures(findings),
    distributions: distributionFigures(findings),
    levels: levelFigures(findings),
  };
  const standings = scopes.flatMap((scope) =>
    leaders(findings, MAX_RANKED).map((bot) => summary.over(bot, scope.levels, scope.name)),
  );
  const differences = <Section title="Differences" figures={figures.differences} />;
  const sweeps = <Section title="Sweeps" figures={figures.sweeps} />;
  const page = renderPage(name, [
    <h1>{name}</h1>,
    description && <p class="lead">{description}</p>,
    <div class="answer">
      {answer.map((sentence) => (
        <p>{sentence}</p>
      ))}
    </div>,
    <p class="quiet">
      {plural(contenders.length, "bot")} on {plural(matchups.length, "level")}, with seeds {formatSeeds(seeds)}:{" "}
      {plural(contenders.length * countRounds(matchups) * seeds.count, "episode")}.
      {!namedContrasts && ` The baseline is ${contenders[0]!.bot.name}.`}
    </p>,
    summary.errors.map((error) => <p class="alert">{error}</p>),
    // A grid asks how the wins vary, which its curves answer.
    (measure ?? "win") === "win" ? [sweeps, differences] : [differences, sweeps],
    <Section title="Ranking" figures={figures.ranking} />,
    verdicts.length > 0 && (
      <details>
        <summary>
          {verdicts.length > MAX_VERDICTS
            ? `The first ${MAX_VERDICTS} of the ${verdicts.length} verdicts in words. The CSV files have them all.`
            : "Every verdict in words"}
        </summary>
        <ul>
          {verdicts.slice(0, MAX_VERDICTS).map((verdict) => (
            <li>{verdict}</li>
          ))}
        </ul>
      </details>
    ),
    <h2>Means</h2>,
    <Table rows={summaryCells(role, standings)} isNumber={(column) => column > 1} />,
    <Section title="Distributions" figures={figures.distributions} />,
    <Section title="Where games are lost" figures={figures.levels} />,
    <h2>Each bot's worst episode</h2>,
    <p class="quiet">The one with the least reward. Run the command in this report's folder to watch it.</p>,
    <Table
      rows={[
        ["bot", "what happened, and how to watch it"],
        ...ranked.map((contender) => worstEpisode(findings, contender)),
      ]}
    />,
    <h2>Method</h2>,
    until && (
      <p class="quiet">
        Seeds were played in turn until a sequential probability ratio test decided each contrast, with a margin of{" "}
        {until.margin} in the share of wins. The chance of calling any bot better in error is {until.alpha}, and of
        missing a gain of the margin's size {until.beta}. Stopping on the results tilts the figures and their intervals,
        so only the verdicts have those error rates.
      </p>
    ),
    !until && (
      <p class="quiet">
        Every bot met the same seeds, and comparisons are paired by seed. Wins use the exact McNemar test, with
        Newcombe's score interval on the difference; other measures use the paired t test, and time counts only where
        both bots won. A sweep's best is tested on all the levels together, with a t test that allows for one rare loss
        that was not seen. Over a set of levels, the level is the unit. A difference is reported only if p is under 0.05
        after Holm's correction over the whole experiment. Intervals are 95%, and not corrected.
        {measure && ` Only ${measure} was tested, since the experiment names it as its measure.`}
      </p>
    ),
    <p class="quiet">
      Figures show the best bots and the first levels; the CSV files beside this page hold them all. Made by btlab{" "}
      {VERSION} with rules version {role.game.rulesVersion}. To repeat it, run{" "}
      <code>btlab experiment manifest.json</code>.
    </p>,
  ]);
  for (const figure of Object.values(figures).flat()) draft.write(`figures/${figure.name}.svg`, figure.svg);
  draft.write("report.html", page);
}

function Section({ title, figures }: { readonly title: string; readonly figures: readonly Figure[] }): JSX.Element {
  return (
    <>
      {figures.length > 0 && <h2>{title}</h2>}
      {figures.map((figure) => (
        <Captioned figure={figure} />
      ))}
    </>
  );
}

function worstEpisode(
  { details, experiment }: Findings,
  { bot, base, point = {} }: Contender,
): (string | JSX.Element)[] {
  const { detail, level, reward, seat, seed } = details.get(bot.name)!.worst!;
  const params = Object.entries(
    base.script
      ? bot.params
      : paramsAt(
          point,
          experiment.axes.filter(({ of }) => of === "bot"),
        ),
  ).flatMap(([param, value]) => ["--param", `${param}=${typeof value === "string" ? value : JSON.stringify(value)}`]);
  const where = episodeFlags(
    experiment,
    roundOf(
      experiment.matchups.find(({ name }) => name === level)!,
      { seat, seed },
    ),
  );
  return [
    bot.name,
    <>
      {level}, seed {seedLabel({ seat, seed })}: {detail || `won, with a reward of ${figure(reward)}`}
      <br />
      <code>
        {commandLine([
          "btlab",
          "replay",
          botPath(experiment, base),
          ...where,
          ...params,
          ...(bot.tickEvery ? ["--tick-every", bot.tickEvery] : []),
          ...(experiment.role.game.code ? ["--game", GAME_COPY] : []),
        ])}
      </code>
    </>,
  ];
}
