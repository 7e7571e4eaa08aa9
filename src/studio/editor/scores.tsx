import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { figure, percent } from "../../base/wording.ts";
import { type Bot, botHash, botToData } from "../../game/bot.ts";
import type { Matchup, Round } from "../../game/matchup.ts";
import type { Role } from "../../game/role.ts";
import { type Row, seedLabel } from "../../game/row.ts";
import { Moments } from "../../stats/moments.ts";
import { wilson } from "../../stats/wilson.ts";
import { gameScript } from "../payload.ts";
import { SCORED_SEEDS } from "./settings.ts";

interface ScoresProps {
  readonly bot: Bot;
  readonly round: Round;
  readonly workerCode: string;
  readonly onChoose: (round: Round) => void;
}

interface Scored {
  readonly hash: string;
  readonly matchup: Matchup;
  readonly rows: readonly Row[];
  readonly before: readonly Row[] | undefined;
}

const SIGNS: Readonly<Record<string, string>> = { win: "✓", draw: "=", timeout: "…", error: "!" };

/** The win rate over the scored seeds, beside what it was before the last edit. They are played off the page's own thread. */
export function Scores({ bot, round: { matchup, seat, seed }, workerCode, onChoose }: ScoresProps): JSX.Element {
  const [scored, setScored] = useState<Scored>();
  const gameCode = bot.game.code;
  const workerUrl = useMemo(
    () =>
      URL.createObjectURL(new Blob([gameCode ? gameScript(gameCode) : "", workerCode], { type: "text/javascript" })),
    [gameCode, workerCode],
  );
  const [fault, setFault] = useState("");
  const hash = botHash(bot);
  useEffect(() => {
    const worker = new Worker(workerUrl);
    worker.addEventListener("message", ({ data: rows }: MessageEvent<Row[]>) =>
      setScored((old) => ({
        hash,
        matchup,
        rows,
        before: old?.matchup === matchup ? (old.hash === hash ? old.before : old.rows) : undefined,
      })),
    );
    worker.addEventListener("error", (event) => [event.preventDefault(), setFault(event.message)]);
    setFault("");
    worker.postMessage({ data: { bot: botToData(bot), matchup: matchup.toData() }, gameCode });
    return () => worker.terminate();
  }, [hash, matchup, workerUrl]);

  const winsIn = (rows: readonly Row[]): number => rows.filter(({ win }) => win).length / matchup.seats.length;
  const wins = winsIn(scored?.rows ?? []);
  // One tab stop, on the next loss. The Seed field reaches all the others.
  const losses = scored?.rows.filter(({ win }) => !win) ?? [];
  const tabStop = losses.find((row) => row.seed > seed) ?? losses[0];
  const { low, high } = wilson(wins, SCORED_SEEDS);
  return (
    <div class="scores" aria-busy={scored?.hash !== hash || scored.matchup !== matchup}>
      {fault && <p role="alert">{fault}</p>}
      <p role="status">
        <strong data-score="now">{scored ? percent(wins / SCORED_SEEDS) : "…"}</strong> of {SCORED_SEEDS} seeds won
        {scored && (
          <span class="quiet">
            {" "}
            ({percent(low)} to {percent(high)})
          </span>
        )}
        {scored?.before && (
          <span class="before">
            before this edit <strong data-score="before">{percent(winsIn(scored.before) / SCORED_SEEDS)}</strong>
          </span>
        )}
      </p>
      {scored && <p class="quiet">{describeMeans(bot.role, scored.rows)}</p>}
      <div class="seeds" role="toolbar" aria-label="Seeds">
        {scored?.rows.map((row) => (
          <button
            class={row.outcome in SIGNS ? row.outcome : "loss"}
            aria-pressed={row.seed === seed && (row.seat ?? seat) === seat}
            aria-label={`Seed ${seedLabel(row)}: ${row.outcome}`}
            title={`Seed ${seedLabel(row)}: ${row.detail || "won"}`}
            tabIndex={row === tabStop ? 0 : -1}
            onClick={() => onChoose({ matchup, seat: row.seat ?? seat, seed: row.seed })}
          >
            {SIGNS[row.outcome] ?? "✕"}
          </button>
        ))}
      </div>
    </div>
  );
}

/** Of the reward, and of the measures that can be better or worse. */
function describeMeans({ measures }: Role, rows: readonly Row[]): string {
  const names = ["reward", ...Object.keys(measures).filter((name) => measures[name]!.better)];
  return `Means: ${names.map((name) => `${name} ${figure(Moments.of(rows.map((row) => Number(row[name]))).mean)}`).join(", ")}`;
}
