import type { JSX } from "preact";
import { listSome, plural, pluralOf } from "../../base/wording.ts";
import { renderPage, Scrolling, Table } from "../../reports/page.tsx";
import type { Broken } from "./entrants.ts";
import { type CrossTable, gamesInEach } from "./matches.ts";
import type { NameOf } from "./pseudonyms.ts";
import { describeWinner, sidesOf, type Standing, standingCells, type Standings } from "./standings.ts";

/** A table with more cells is cut to fewer columns, or the page would not open. matches.csv has them all. */
const MAX_CELLS = 100_000;
const MAX_COLUMNS = 100;
const STATUS_WORDS: Readonly<Record<string, string>> = {
  invalid: "did not load",
  stray: "had a tree for the other role",
  missing: "had no tree",
  ambiguous: "had several trees",
  review: "could not be played to the end",
};

export interface Results extends Standings {
  readonly table: CrossTable;
  readonly broken: readonly Broken[];
  readonly levelNames: readonly string[];
}

interface Line {
  readonly name: string;
  readonly index: number;
}

export interface Highlight {
  readonly title: string;
  readonly path: string;
}

/** It holds no name but those that `nameOf` gives, and nothing from anybody's files. */
export function tournamentPage(results: Results, highlights: readonly Highlight[], nameOf: NameOf): string {
  const { bots, broken, enemies, levelNames, table } = results;
  const gamesEach = gamesInEach(table);
  const isMutual = table.isRoundRobin && bots[0]!.entrants[0]!.bot.role.seats.length === 2;
  const matches = (bots.length * (enemies.length - Number(table.isRoundRobin))) / (isMutual ? 2 : 1);
  const sides = sidesOf(results);
  const body = [
    <h1>Tournament</h1>,
    sides.map(([side, standings]) => <p class="lead">{describeWinner(standings, side, nameOf)}</p>),
    <p class="quiet">
      Played on {listSome(levelNames, 5)}: {plural(matches * gamesEach, "episode")}, with {gamesEach} in each match.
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
      <h2>{pluralOf(side).replace(/^./, (first) => first.toUpperCase())}</h2>,
      <Table rows={standingCells(standings, side, nameOf)} isNumber={(column) => column !== 1} isTall />,
    ]),
    <h2>Cross table</h2>,
    <Crossing results={results} nameOf={nameOf} />,
    broken.length > 0 && [
      <h2>Not played</h2>,
      <ul>
        {broken
          .map((one) => `${nameOf(one)}${one.role ? `'s ${one.role.noun}` : ""} ${STATUS_WORDS[one.status]}.`)
          .toSorted()
          .map((line) => (
            <li>{line}</li>
          ))}
      </ul>,
    ],
    <h2>Method</h2>,
    <p class="quiet">
      Ratings are fitted to all the games by the Bradley-Terry model. On each side their mean is 1500, and a lead of 400
      points multiplies the odds of a win by ten.{" "}
      {table.isRoundRobin
        ? "Each seed is played both ways round, and a draw or a timeout is half a win."
        : "A draw or a timeout is a win for neither side."}{" "}
      The rank range holds the ranks that the games cannot tell from an entry's own, with 95% confidence. Entries with
      the same tree share one rank, and count once.
    </p>,
  ];
  return renderPage("Tournament", body, { hasFrames: true });
}

/** All who entered a tree, or a level's name. */
export function namesIn({ entrants, index }: Standing, { columns }: CrossTable, nameOf: NameOf): string[] {
  return entrants.length > 0 ? entrants.map(nameOf).toSorted() : [columns[index]!.matchups[0]!.name];
}

function Crossing({ results, nameOf }: { readonly results: Results; readonly nameOf: NameOf }): JSX.Element {
  const { table } = results;
  const gamesEach = gamesInEach(table);
  const [bots, all] = [results.bots, results.enemies].map((side) =>
    side.flatMap((standing) => namesIn(standing, table, nameOf).map((name) => ({ name, index: standing.index }))),
  ) as [Line[], Line[]];
  const enemies = all.slice(0, Math.max(MAX_COLUMNS, MAX_CELLS / bots.length));

  function cell(bot: Line, enemy: Line): JSX.Element {
    if (table.isRoundRobin && bot.index === enemy.index) return <td />;
    const { losses, wins } = table.tallies[bot.index]![enemy.index]!;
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
        Each cell has the wins and the losses of the tree in its row. The strongest come first
        {all.length > enemies.length && `, and only the best ${enemies.length} columns are shown`}.
      </p>
      <Scrolling isTall>
        <table class="cross">
          <thead>
            <tr>
              <td />
              {enemies.map((enemy) => (
                <th scope="col">
                  <span>{enemy.name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {bots.map((bot) => (
              <tr>
                <th scope="row">{bot.name}</th>
                {enemies.map((enemy) => cell(bot, enemy))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </>
  );
}
