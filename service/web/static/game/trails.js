// Marks on the map for what has happened: moves, placements, shots, losses and ground taken.

import { shape } from "./map.js";
import { stepsAfter } from "./seen.js";

const CROSS = "m-14 -14l28 28m0 -28l-28 28";

/** Where a line of the log took place. */
export const hexesOf = ({ combat, origins = [], trail = [], loss, ground }) =>
  [combat, ...origins, trail.at(-1), loss?.hex, ground].filter(Boolean);

/** The entry after which the others' latest play begins, whether or not it has been read. */
export function recentAfter({ steps, side, seen }) {
  const turns = steps.filter((step) => step.lines.some((line) => line.role === "turn"));
  if (!side) return Math.max(Math.min(seen.since, steps.at(-1).seq - 1), turns.at(-2)?.seq ?? 0);
  const marked = (line) => !line.undone && hexesOf(line).length;
  const own = steps.findLast((step) => step.side === side && !step.via && step.lines.some(marked));
  return Math.min(own ? own.seq - 1 : 0, seen.since);
}

/** In the past, just those of the step in view. */
export const markedLines = (session) =>
  (session.at ? [session.step] : stepsAfter(session, recentAfter(session))).flatMap(
    (step) => step?.lines ?? [],
  );

export function drawTrails(map, lines) {
  const arrow = (hexes, kind) =>
    shape("polyline", { points: map.centres(hexes).join(" "), class: kind });
  const rims = (kind, hexes) =>
    [...new Set(hexes)].filter((hex) => map.hexes.has(hex)).map((hex) => map.outline(hex, kind));
  const trails = lines.map((line) => line.trail ?? []);
  const shots = ({ origins = [], combat }) =>
    origins.filter((hex) => hex !== combat).map((hex) => arrow([hex, combat], "shot"));
  map.layers.trails.replaceChildren(
    ...rims("placed", trails.filter((trail) => trail.length === 1).flat()),
    ...rims("gained", lines.map((line) => line.ground)),
    ...rims("fought", lines.map((line) => line.combat)),
    ...trails.filter((trail) => trail.length > 1).map((trail) => arrow(trail, "moved")),
    ...lines.flatMap(shots),
  );
  const cross = (hex) =>
    map.centres([hex]).map(([x, y]) => shape("path", { d: `M${x - 30} ${y - 30}${CROSS}`, "data-mark": hex }));
  const lost = lines.filter((line) => line.loss?.eliminated).map((line) => line.loss.hex);
  map.layers.losses.replaceChildren(...[...new Set(lost)].flatMap(cross));
}
