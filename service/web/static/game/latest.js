// Under the map: the step in view, and the last roll with what came of it.

import { fill, h } from "../dom.js";

const isHeading = (line) => line.role === "turn" || line.role === "phase";

/** The last combat and its aftermath, as far as the step in view. */
function lastCombat({ steps, step }) {
  const lines = steps
    .slice(0, steps.indexOf(step) + 1)
    .flatMap((each) => each.lines)
    .filter((line) => !line.undone);
  const start = lines.findLastIndex((line) => line.combat);
  if (start < 0) return [];
  return lines.slice(start).filter((line, n) => !n || line.role === "aftermath");
}

export function latest(session) {
  const panel = h("section.latest", { "aria-label": "The latest", tabindex: 0 });
  const words = (lines) => lines.map((line) => line.text + (isHeading(line) ? "." : "")).join(" ");
  session.on("scene", () => {
    const combat = lastCombat(session);
    const lines = (session.step?.lines ?? []).filter((line) => !line.undone);
    const rest = lines.filter((line) => !combat.includes(line));
    const told = [
      rest.length > 0 && h("p", {}, words(rest)),
      combat.length > 0 && h("p.roll", {}, h("strong", {}, "Last combat: "), words(combat)),
    ];
    const rollFirst = !session.at || rest.length < lines.length;
    fill(panel, rollFirst ? told.reverse() : told).scrollTo(0, 0);
  });
  return panel;
}
