// The map, with the position in view, what led to it, and the tools for looking around.

import { text } from "../api.js";
import { button, h } from "../dom.js";
import { drawCounters } from "./counters.js";
import { inspector } from "./inspector.js";
import { HexMap } from "./map.js";
import { overlays } from "./overlays.js";
import { targets } from "./targets.js";
import { drawTrails, hexesOf, markedLines } from "./trails.js";

/** The view follows so many of the latest lines. */
const FOLLOWED = 5;

function hexFinder(session, { hexes }) {
  const find = h("input", {
    size: 5,
    placeholder: "Hex",
    "aria-label": "Look at a hex, by its number or name",
  });
  function look() {
    const typed = find.value.trim().toLowerCase();
    const found = [...hexes.values()].find(
      (each) => each.hex === typed.padStart(4, "0") || each.name?.toLowerCase() === typed,
    );
    find.setCustomValidity(found || !typed ? "" : "The map has no such hex.");
    find.reportValidity();
    session.inspect(found?.hex ?? null);
  }
  find.addEventListener("change", look);
  // The same hex again is no change.
  find.addEventListener("keydown", ({ key }) => key === "Enter" && look());
  return find;
}

export async function board(session) {
  const map = new HexMap(await text(`${session.path}/board.svg`));
  const { viewport } = map;
  let shown = null;
  session.on("scene", () => {
    const { scene, at, unit, playback } = session;
    const lines = markedLines(session);
    drawCounters(map, scene.counters_svg, lines.filter((line) => line.seq > (shown ?? Infinity)));
    drawTrails(map, lines);
    if (shown === null) {
      const placed = scene.units.map((each) => each.hex).filter(Boolean);
      viewport.centre(map.centres(placed.length ? placed : session.offers.map(({ hex }) => hex)));
    }
    const action = lines.map(hexesOf).filter((hexes) => hexes.length).slice(-FOLLOWED).flat();
    if (scene.seq !== shown && (at || !unit)) map.reveal(action, playback.playing);
    shown = scene.seq;
  });
  targets(session, map);

  const tool = (label, name, work) =>
    Object.assign(button(label, work), { ariaLabel: name, title: name });
  const planning = overlays(session, map);
  const tools = h(
    "div.tools",
    {},
    planning.menu,
    hexFinder(session, map),
    tool("+", "Zoom in", () => viewport.zoom(1 / 1.4)),
    tool("−", "Zoom out", () => viewport.zoom(1.4)),
    tool("All", "Show the whole map and its legend", () => viewport.showAll()),
  );
  return h("div.board", {}, map.svg, tools, planning.panel, inspector(session, map.hexes));
}
