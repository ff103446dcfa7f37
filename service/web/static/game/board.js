// The map: the board, the counters of the position in view, recent moves, and where a click would order.

import { text } from "../api.js";
import { button, h } from "../dom.js";
import { inspector } from "./inspector.js";
import { HexMap, parsed, shape } from "./map.js";
import { targets } from "./targets.js";

const MOST_STEPS_MARKED = 40;

/** The step in view or, in a live game, all that the others have done since this side last moved. */
function recentLines(session) {
  const { steps, side, at, step } = session;
  const own = steps.findLastIndex(
    (each) => each.side === side && each.lines.some((line) => line.trail),
  );
  const recent = at || !side ? [step] : steps.slice(own + 1).slice(-MOST_STEPS_MARKED);
  return recent
    .flatMap((each) => each?.lines ?? [])
    .filter((line) => at || !session.isTakenBack(line.seq));
}

export async function board(session) {
  const map = new HexMap(await text(`${session.path}/board.svg`));
  const { svg, hexes, viewport, layers } = map;
  const centres = (list) => map.centres(list);
  let shown = null;
  session.on("scene", () => {
    const lines = recentLines(session);
    const path = (line) =>
      shape("polyline", { points: centres(line.trail).join(" "), "marker-end": "url(#head)" });
    layers.pieces.replaceChildren(parsed(session.scene.counters_svg));
    layers.trails.replaceChildren(
      ...lines.filter((line) => line.trail?.length > 1).map(path),
      ...lines.filter((line) => line.combat).map((line) => map.outline(line.combat, "fought")),
    );
    if (shown === null) {
      const placed = session.scene.units.map((unit) => unit.hex);
      viewport.centre(
        centres(placed.some(Boolean) ? placed : session.offers.map((offer) => offer.hex)),
      );
    }
    const latest = (session.at || lines.length ? lines : (session.step?.lines ?? [])).slice(-5);
    if (session.at || !session.unit)
      viewport.reveal(centres(latest.flatMap((line) => [line.combat, line.trail?.at(-1)])));
    shown ??= "";
  });

  targets(session, map);

  const tool = (label, name, work) =>
    Object.assign(button(label, work), { ariaLabel: name, title: name });
  const find = h("input", {
    size: 5,
    placeholder: "Hex",
    "aria-label": "Look at a hex, by its number or name",
  });
  find.addEventListener("change", () => {
    const typed = find.value.trim().toLowerCase();
    const found = [...hexes.values()].find(
      (each) => each.hex === typed.padStart(4, "0") || each.name?.toLowerCase() === typed,
    );
    find.setCustomValidity(found || !typed ? "" : "The map has no such hex.");
    find.reportValidity();
    session.inspect(found?.hex ?? null);
  });
  const tools = h(
    "div.tools",
    {},
    find,
    tool("+", "Zoom in", () => viewport.zoom(1 / 1.4)),
    tool("−", "Zoom out", () => viewport.zoom(1.4)),
    tool("All", "Show the whole map and its legend", () => viewport.showAll()),
  );
  return h("div.board", {}, svg, tools, inspector(session, hexes));
}
