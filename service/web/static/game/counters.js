// The counters of the position in view. Those that have just moved slide along their trails.

import { parsed } from "./map.js";
import { lessMotion } from "./viewport.js";

const A_HEX = 110;
const LONGEST = 700;

const countersOf = (map) => [...map.layers.pieces.querySelectorAll("[data-unit]")];

function slide(map, counter, trail) {
  const points = map.centres(trail);
  const [x, y] = points.at(-1);
  counter.animate(
    points.map(([east, south]) => ({ translate: `${east - x}px ${south - y}px` })),
    { duration: Math.min(LONGEST, A_HEX * trail.length), easing: "ease-in-out" },
  );
}

export function drawCounters(map, source, lines) {
  const before = new Map(countersOf(map).map(({ dataset }) => [dataset.unit, dataset.hex]));
  map.layers.pieces.replaceChildren(parsed(source));
  if (lessMotion.matches || !before.size) return;
  for (const counter of countersOf(map)) {
    const [from, to] = [before.get(counter.dataset.unit), counter.dataset.hex];
    const went = ({ trail }) => trail?.at(-1) === to && (!from || trail[0] === from);
    const trail = from !== to && lines.findLast(went)?.trail;
    if (trail?.length > 1) slide(map, counter, trail);
  }
}
