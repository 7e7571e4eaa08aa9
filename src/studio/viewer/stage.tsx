import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Frame, Replay } from "../../game/replay.ts";
import { distance } from "../../games/shooter/geometry.ts";
import { levelTotals } from "../../games/shooter/reward.ts";
import { PLAYER_HEALTH } from "../../games/shooter/rules.ts";
import { drawScene, enemiesAt, type Scene, windowOf } from "../../games/shooter/view/draw-scene.ts";

interface StageProps {
  readonly scene: Scene;
  /** Given nothing when the click is on no enemy. */
  readonly onChooseEnemy: (post: number | undefined) => void;
}

/** The level, drawn on a canvas that fills its box. */
export function Stage({ scene, onChooseEnemy }: StageProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState({ width: 1, height: 1 });
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      setSize({ width: Math.ceil(width * devicePixelRatio) || 1, height: Math.ceil(height * devicePixelRatio) || 1 });
    });
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => drawScene(canvas.current!.getContext("2d")!, scene));

  function choose({ offsetX, offsetY }: MouseEvent): void {
    const { replay, time } = scene;
    const window = windowOf(scene, size.width / size.height);
    const tilesPerPixel = window.width / canvas.current!.clientWidth;
    const point = { x: window.left + offsetX * tilesPerPixel, y: window.top + offsetY * tilesPerPixel };
    const [nearest] = enemiesAt(replay, time).toSorted((a, b) => distance(a, point) - distance(b, point));
    onChooseEnemy(
      nearest && distance(nearest, point) < replay.level.enemies[nearest.post]!.kind.radius + 0.8
        ? nearest.post
        : undefined,
    );
  }

  return (
    <canvas
      ref={canvas}
      {...size}
      role="img"
      aria-label="The level. Click an enemy to see its tree."
      onClick={choose}
    />
  );
}

export function Gauges({ replay, frame }: { readonly replay: Replay; readonly frame: Frame }): JSX.Element {
  const { gun, items, kills, player } = frame;
  return (
    <dl class="gauges">
      <dt>Health</dt>
      <dd>
        <meter
          min={0}
          max={PLAYER_HEALTH}
          low={PLAYER_HEALTH / 4}
          high={PLAYER_HEALTH / 2}
          optimum={PLAYER_HEALTH}
          value={player.health}
        />
        <span data-gauge="health">{player.health}</span>
      </dd>
      <dt>{gun?.name ?? "No gun"}</dt>
      <dd class="ammo">{gun && `${gun.reloading ? "↻" : gun.magazine} / ${gun.reserve}`}</dd>
      <dt>Items</dt>
      <dd>
        {items} / {levelTotals(replay.level).items}
      </dd>
      <dt>Kills</dt>
      <dd>{kills}</dd>
    </dl>
  );
}
