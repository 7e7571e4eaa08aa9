import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gauge, Scene, View } from "../../game/view.ts";

interface StageProps {
  readonly view: View;
  readonly scene: Omit<Scene, "width" | "height">;
  /** Given nothing when the click is on no other agent. */
  readonly onChoose: (index: number | undefined) => void;
}

/** The game, drawn on a canvas that fills its box. */
export function Stage({ view, scene, onChoose }: StageProps): JSX.Element {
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
  useLayoutEffect(() => {
    const pen = canvas.current!.getContext("2d")!;
    pen.reset();
    view.draw(pen, { ...scene, ...size });
  });

  function choose({ offsetX, offsetY }: MouseEvent): void {
    const scale = size.width / canvas.current!.clientWidth;
    onChoose(view.otherAt?.({ ...scene, ...size }, offsetX * scale, offsetY * scale));
  }

  return (
    <canvas
      ref={canvas}
      {...size}
      role="img"
      aria-label={`The level.${view.otherAt ? " Click an agent to see its tree." : ""}`}
      onClick={choose}
    />
  );
}

export function Gauges({ gauges }: { readonly gauges: readonly Gauge[] }): JSX.Element {
  return (
    <dl class="gauges">
      {gauges.map(({ label, text, share }) => (
        <div>
          <dt>{label}</dt>
          <dd>
            {share !== undefined && <meter aria-label={label} low={0.25} high={0.5} optimum={1} value={share} />}
            <span data-gauge={label}>{text}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
