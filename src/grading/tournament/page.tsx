import type { JSX } from "preact";
import { listSome, plural } from "../../base/wording.ts";
import { renderPage, Scrolling, Table } from "../../reports/page.tsx";
import type { Broken } from "./entrants.ts";
import type { Line, Opposition } from "./matches.ts";
import type { NameOf } from "./pseudonyms.ts";
import { describeWinner, type Standing, standingCells, type Standings } from "./standings.ts";

const MAX_CROSSED = 100;
const STATUS_WORDS: Readonly<Record<string, string>> = {
  invalid: "did not load",
  stray: "had a tree for the other side",
  missing: "had no tree",
  ambiguous: "had several trees",
  review: "could not be played to the end",
};

export interface Results extends Standings {
  readonly lines: readonly Line[];
  readonly oppositions: readonly Opposition[];
  readonly broken: readonly Broken[];
  readonly gamesEach: number;
  readonly levelNames: readonly string[];
}

export interface Highlight {
  readonly title: string;
  readonly path: string;
}

/** It holds no name but those that `nameOf` gives, and nothing from anybody's files. */
export function tournamentPage(results: Results, highlights: readonly Highlight[], nameOf: NameOf): string {
  const { bots, broken, enemies, gamesEach, levelNames } = results;
  const sides = sidesOf(results);
  const body = [
    <h1>Tournament</h1>,
    sides.map(([side, standings]) => <p class="lead">{describeWinner(standings, side, nameOf)}</p>),
    <p class="quiet">
      Played on {listSome(levelNames, 5)}: {plural(bots.length * enemies.length * gamesEach, "episode")}, with{" "}
      {gamesEach} in each match.
    </p>,
    highlights.length > 0 && [
      <h2>Matches to watch</h2>,
      <iframe src={highlights[0]!.path} loading="lazy" title={highlights[0]!.title} />,
      <ul>
        {highlights.map(({ path, title }) => (
          <li>
            <a href={path}>{title}</a>
          </li>
        ))}
      </ul>,
    ],
    sides.map(([side, standings]) => [
      <h2>{side === "bot" ? "Bots" : "Enemies"}</h2>,
      <Table rows={standingCells(standings, side, nameOf)} isNumber={(column) => column !== 1} isTall />,
    ]),
    <h2>Cross table</h2>,
    <CrossTable results={results} nameOf={nameOf} />,
    broken.length > 0 && [
      <h2>Not played</h2>,
      <ul>
        {broken
          .map((one) => `${nameOf(one)} ${STATUS_WORDS[one.status]}.`)
          .toSorted()
          .map((line) => (
            <li>{line}</li>
          ))}
      </ul>,
    ],
    <h2>Method</h2>,
    <p class="quiet">
      Ratings are fitted to all the games by the Bradley-Terry model. On each side their mean is 1500, and a lead of 400
      points multiplies the odds of a win by ten. Running out of time is a win for neither side. "Could be" gives the
      ranks that the games cannot tell from its own, with 95% confidence. Entries with the same tree share one rank, and
      count once.
    </p>,
  ];
  return renderPage("Tournament", body, { hasFrames: true });
}

export function sidesOf({ bots, enemies }: Standings): [string, readonly Standing[]][] {
  return enemies[0]!.entrants.length > 0
    ? [
        ["bot", bots],
        ["enemy", enemies],
      ]
    : [["bot", bots]];
}

/** For an enemy's tree the first of those who entered it, and for a level its name. */
export function titleOf({ entrants, index }: Standing, oppositions: readonly Opposition[], nameOf: NameOf): string {
  return entrants.map(nameOf).toSorted()[0] ?? oppositions[index]!.levels[0]!.name;
}

function CrossTable({ results, nameOf }: { readonly results: Results; readonly nameOf: NameOf }): JSX.Element {
  const { gamesEach, lines, oppositions } = results;
  const [bots, enemies] = [results.bots.slice(0, MAX_CROSSED), results.enemies.slice(0, MAX_CROSSED)];
  function cell(bot: Standing, enemy: Standing): JSX.Element {
    const { losses, wins } = lines[bot.index]!.tallies[enemy.index]!;
    const lead = (wins - losses) / gamesEach;
    return (
      <td
        style={`background:rgb(${lead > 0 ? "47 111 219" : "209 52 56"}/${Math.round(45 * Math.abs(lead))}%)`}
      >{`${wins}–${losses}`}</td>
    );
  }
  return (
    <>
      <p class="quiet">
        Each cell has the wins and the losses of the bot in its row. The strongest come first
        {results.bots.length + results.enemies.length > bots.length + enemies.length &&
          `, and only the best ${MAX_CROSSED} are shown`}
        .
      </p>
      <Scrolling isTall>
        <table class="cross">
          <thead>
            <tr>
              <td />
              {enemies.map((enemy) => (
                <th scope="col">
                  <span>{titleOf(enemy, oppositions, nameOf)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {bots.map((bot) => (
              <tr>
                <th scope="row">{titleOf(bot, oppositions, nameOf)}</th>
                {enemies.map((enemy) => cell(bot, enemy))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </>
  );
}
