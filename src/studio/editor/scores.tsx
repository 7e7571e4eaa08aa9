import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { percent } from "../../base/wording.ts";
import { type Bot, botHash } from "../../game/bot.ts";
import type { Level } from "../../game/contract.ts";
import type { Row } from "../../game/row.ts";
import { wilson } from "../../stats/wilson.ts";
import { gameScript } from "../payload.ts";
import { SCORED_SEEDS } from "./settings.ts";

interface ScoresProps {
  readonly bot: Bot;
  readonly level: Level;
  readonly seed: number;
  readonly workerCode: string;
  readonly onChooseSeed: (seed: number) => void;
}

interface Scored {
  readonly hash: string;
  readonly level: Level;
  readonly rows: readonly Row[];
  readonly before: readonly Row[] | undefined;
}

const SIGNS: Readonly<Record<string, string>> = { win: "✓", timeout: "…", error: "!" };

/** The win rate over the scored seeds, beside what it was before the last edit. They are played off the page's own thread. */
export function Scores({ bot, level, seed, workerCode, onChooseSeed }: ScoresProps): JSX.Element {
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
        level,
        rows,
        before: old?.level === level ? (old.hash === hash ? old.before : old.rows) : undefined,
      })),
    );
    worker.addEventListener("error", (event) => [event.preventDefault(), setFault(event.message)]);
    setFault("");
    worker.postMessage({
      data: { bot: { ...bot, game: undefined }, level },
      gameCode,
      isEnemy: bot.game.playerSide !== undefined,
    });
    return () => worker.terminate();
  }, [hash, level, workerUrl]);

  const winsIn = (rows: readonly Row[]): number => rows.filter(({ win }) => win).length;
  const wins = winsIn(scored?.rows ?? []);
  // One tab stop, on the next loss. The Seed field reaches all the others.
  const losses = scored?.rows.filter(({ win }) => !win) ?? [];
  const tabStop = losses.find((row) => row.seed > seed) ?? losses[0];
  const { low, high } = wilson(wins, SCORED_SEEDS);
  return (
    <div class="scores" aria-busy={scored?.hash !== hash || scored.level !== level}>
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
      <div class="seeds" role="toolbar" aria-label="Seeds">
        {scored?.rows.map((row) => (
          <button
            class={row.outcome in SIGNS ? row.outcome : "loss"}
            aria-pressed={row.seed === seed}
            aria-label={`Seed ${row.seed}: ${row.outcome}`}
            title={`Seed ${row.seed}: ${row.detail || "won"}`}
            tabIndex={row === tabStop ? 0 : -1}
            onClick={() => onChooseSeed(row.seed)}
          >
            {SIGNS[row.outcome] ?? "✕"}
          </button>
        ))}
      </div>
    </div>
  );
}
