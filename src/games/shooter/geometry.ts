export interface Vector {
  readonly x: number;
  readonly y: number;
}

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(from: Vector, to: Vector): number {
  return length(to.x - from.x, to.y - from.y);
}

/** The unit vector from one point to another; east, if they are the same point. */
export function direction(from: Vector, to: Vector): Vector {
  const size = distance(from, to);
  return size === 0 ? { x: 1, y: 0 } : { x: (to.x - from.x) / size, y: (to.y - from.y) / size };
}

/** Sums the series for sine and cosine, since `Math.sin` differs in its last bits between engines. */
export function rotate({ x, y }: Vector, degrees: number): Vector {
  const radians = ((degrees - 360 * Math.round(degrees / 360)) * Math.PI) / 180;
  const square = radians * radians;
  let cosine = 1;
  let sine = 1;
  for (let order = 20; order > 0; order -= 2) {
    cosine = 1 - (cosine * square) / (order * (order - 1));
    sine = 1 - (sine * square) / (order * (order + 1));
  }
  sine *= radians;
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}
