// Where a numbered hex lies. Points are in hex widths, x to the east and y to the south.

const PITCH = Math.sqrt(3) / 2;
const SIDE = 1 / Math.sqrt(3);

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const between = (a, b, share = 0.5) => a.map((start, n) => start + (b[n] - start) * share);
export const isHex = (text) => /^\d{4}$/.test(text ?? "") && Number(text) > 100;
export const nearest = (points, to) =>
  points.reduce((best, each) => (distance(each, to) < distance(best, to) ? each : best));

const ring = ([x, y], radius, first) =>
  [0, 1, 2, 3, 4, 5].map((n) => {
    const angle = ((first + 60 * n) * Math.PI) / 180;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** A line is a straight run of hexes: a row if they are pointy, and a column if they are flat. */
export class Grid {
  constructor({ orientation, numbering, rows_grow, columns_grow, stagger }) {
    const east = columns_grow === "east" ? 1 : -1;
    const south = rows_grow === "south" ? 1 : -1;
    this.pointy = orientation === "pointy";
    this.lineFirst = this.pointy === (numbering === "row-column");
    [this.along, this.across] = this.pointy ? [east, south] : [south, east];
    this.shifted = stagger === "even" ? 0 : 1;
  }

  #shift(line) {
    return Math.abs(line % 2) === this.shifted ? 0.5 : 0;
  }

  #point(line, place) {
    const point = [this.along * (place + this.#shift(line)), this.across * line * PITCH];
    return this.pointy ? point : point.reverse();
  }

  centre(hex) {
    const halves = [Number(hex.slice(0, 2)), Number(hex.slice(2))];
    return this.#point(...(this.lineFirst ? halves : halves.reverse()));
  }

  /** The hex around a point. Its number is null where four digits give none. */
  at(point) {
    const [along, across] = this.pointy ? point : [point[1], point[0]];
    const before = Math.floor((this.across * across) / PITCH);
    const [first, second] = [before, before + 1].map((line) => {
      const place = Math.round(this.along * along - this.#shift(line));
      const halves = this.lineFirst ? [line, place] : [place, line];
      const hex = halves.map((half) => String(half).padStart(2, "0")).join("");
      return { hex: isHex(hex) ? hex : null, centre: this.#point(line, place) };
    });
    return distance(first.centre, point) <= distance(second.centre, point) ? first : second;
  }

  neighbours(centre) {
    return ring(centre, 1, this.pointy ? 0 : 30);
  }

  corners(centre) {
    return ring(centre, SIDE, this.pointy ? 30 : 0);
  }

  /** The three corners that are one hexside from this one. */
  nextCorners(corner) {
    return this.corners(corner).filter((each) => distance(each, this.at(each).centre) > 0.1);
  }
}

/** The ends of the hexside between two centres. */
export const hexside = (a, b) => crossing(a, b, SIDE);
/** The centres on both sides of the hexside between two corners. */
export const banks = (a, b) => crossing(a, b, 1);

function crossing(a, b, length) {
  const [x, y] = between(a, b);
  const half = length / 2 / distance(a, b);
  const [dx, dy] = [(a[1] - b[1]) * half, (b[0] - a[0]) * half];
  return [
    [x + dx, y + dy],
    [x - dx, y - dy],
  ];
}

export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}
