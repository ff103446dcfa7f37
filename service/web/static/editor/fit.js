// The projective map from the grid to a picture, by least squares over the hexes that were clicked.

import { Grid, distance } from "./grid.js";

export const FEWEST_POINTS = 4;

const apply = (m, [x, y]) => {
  const w = m[6] * x + m[7] * y + m[8];
  return [(m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w];
};

/** The inverse, but for a factor that `apply` cancels. */
const adjugate = ([a, b, c, d, e, f, g, h, i]) => [
  ...[e * i - f * h, c * h - b * i, b * f - c * e],
  ...[f * g - d * i, a * i - c * g, c * d - a * f],
  ...[d * h - e * g, b * g - a * h, a * e - b * d],
];

/** Moves points to around the origin, where the equations are well conditioned. */
function normalizing(points) {
  const mean = (values) => values.reduce((sum, each) => sum + each) / values.length;
  const middle = [0, 1].map((axis) => mean(points.map((point) => point[axis])));
  const spread = mean(points.map((point) => distance(point, middle)));
  return [1, 0, -middle[0], 0, 1, -middle[1], 0, 0, spread];
}

/** Each equation is its eight factors and its value. Null if they leave the answer open. */
function leastSquares(equations) {
  const sum = (i, j) => equations.reduce((total, each) => total + each[i] * each[j], 0);
  const rows = Array.from({ length: 8 }, (_, i) => Array.from({ length: 9 }, (_, j) => sum(i, j)));
  for (const [n, pivot] of rows.entries()) {
    if (!(pivot[n] > 1e-7)) return null;
    for (const row of rows.filter((each) => each !== pivot)) {
      const factor = row[n] / pivot[n];
      pivot.forEach((value, j) => (row[j] -= factor * value));
    }
  }
  return rows.map((row, n) => row[8] / row[n]);
}

/** From points of `{hex, x, y}`. Null if they are too few, in a line, or as no camera sees them. */
export function fit(grid, points) {
  if (points.length < FEWEST_POINTS) return null;
  const centres = points.map(({ hex }) => grid.centre(hex));
  const pixels = points.map(({ x, y }) => [x, y]);
  const [from, to] = [centres, pixels].map(normalizing);
  const solved = leastSquares(
    centres.flatMap((centre, n) => {
      const [[x, y], [u, v]] = [apply(from, centre), apply(to, pixels[n])];
      return [
        [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
        [0, 0, 0, x, y, 1, -v * x, -v * y, v],
      ];
    }),
  );
  if (!solved) return null;
  const matrix = [...solved, 1];
  const [inverse, unfrom, unto] = [matrix, from, to].map(adjugate);
  const determinant = matrix[0] * inverse[0] + matrix[1] * inverse[3] + matrix[2] * inverse[6];
  const depth = ([x, y]) => matrix[6] * x + matrix[7] * y + 1;
  if (Math.abs(determinant) < 0.01 || centres.some((each) => depth(apply(from, each)) < 0.2))
    return null;
  const toPicture = (point) => apply(unto, apply(matrix, apply(from, point)));
  const toGrid = (pixel) => apply(unfrom, apply(inverse, apply(to, pixel)));
  const errors = pixels.map((pixel, n) => distance(toGrid(pixel), centres[n]));
  return {
    toPicture,
    toGrid,
    errors,
    worst: Math.max(...errors),
    mirrored: determinant < 0,
    /** The cosine of the angle by which the picture is turned. */
    upright: Math.cos(Math.atan2(matrix[3] - matrix[1], matrix[0] + matrix[4])),
  };
}

/** Of all the ways to number a grid, the most upright in which the points are within `error`. */
export function likeliestLayout(choices, points, error) {
  const layouts = Object.entries(choices).reduce(
    (partial, [key, values]) =>
      partial.flatMap((layout) => values.map((value) => ({ ...layout, [key]: value }))),
    [{}],
  );
  return layouts
    .map((layout) => ({ layout, found: fit(new Grid(layout), points) }))
    .filter(({ found }) => found && !found.mirrored && found.worst <= error)
    .sort((a, b) => b.found.upright - a.found.upright)[0]?.layout;
}
