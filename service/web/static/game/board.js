// The map: the board, the counters of the position in view, recent moves, and where a click would order.

import { text } from "../api.js";
import { button, h } from "../dom.js";
import { inspector } from "./inspector.js";
import { giveOrder } from "./ordering.js";
import { Viewport } from "./viewport.js";

const MOST_STEPS_MARKED = 40;

const parsed = (source) =>
  document.importNode(
    new DOMParser().parseFromString(source, "image/svg+xml").documentElement,
    true,
  );

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function hexesOf(svg) {
  const found = [...svg.querySelectorAll("#map [data-terrain]")].map((group) => {
    const points = group.firstElementChild.getAttribute("points");
    const corners = points.split(" ").map((pair) => pair.split(",").map(Number));
    const centre = [0, 1].map(
      (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length,
    );
    return [group.dataset.hex, { ...group.dataset, points, centre }];
  });
  return new Map(found);
}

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
  const svg = parsed(await text(`${session.path}/board.svg`));
  const hexes = hexesOf(svg);
  const centres = (list) =>
    list.filter((hex) => hexes.has(hex)).map((hex) => hexes.get(hex).centre);
  const outline = (hex, kind) =>
    shape("polygon", { points: hexes.get(hex).points, class: kind, "data-mark": hex });
  const [marks, trails, counters] = ["marks", "trails", "pieces"].map((name) =>
    shape("g", { class: name }),
  );
  const head = shape(
    "marker",
    { id: "head", viewBox: "0 0 4 4", refX: 5, refY: 2, orient: "auto" },
    shape("path", { d: "M0 0L4 2L0 4z" }),
  );
  svg.querySelector("title").remove();
  for (const name of ["width", "height"]) svg.removeAttribute(name);
  Object.assign(svg, {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The map. W, A, S and D move it; plus and minus zoom.",
  });
  svg.append(head, marks, trails, counters);

  function tap(target) {
    const { hex, unit } = target.closest("[data-hex]")?.dataset ?? {};
    const offers = session.offers.filter((offer) => hex && offer.hex === hex);
    const selects = !session.at && session.actions.units.includes(unit);
    session.inspect(offers.length && !selects ? null : (hex ?? null));
    if (!selects && !offers.length) return;
    const work = selects ? session.select(unit) : giveOrder(session, offers);
    work.catch((error) => session.trouble(error));
  }
  const viewport = new Viewport(svg, tap);

  let shown = null;
  let opened = null;
  session.on("scene", () => {
    const lines = recentLines(session);
    const path = (line) =>
      shape("polyline", { points: centres(line.trail).join(" "), "marker-end": "url(#head)" });
    counters.replaceChildren(parsed(session.scene.counters_svg));
    trails.replaceChildren(
      ...lines.filter((line) => line.trail?.length > 1).map(path),
      ...lines.filter((line) => line.combat).map((line) => outline(line.combat, "fought")),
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

  session.on("selection", () => {
    const { scene, side, unit, hex } = session;
    const hostile = new Set(
      scene.units.filter((each) => each.side !== side).map((each) => each.hex),
    );
    const targets = [...new Set(session.offers.map((offer) => offer.hex))].filter((each) =>
      hexes.has(each),
    );
    marks.replaceChildren(
      ...targets.map((each) => outline(each, hostile.has(each) ? "target" : "reach")),
      ...(hexes.has(hex) ? [outline(hex, "inspected")] : []),
    );
    for (const counter of counters.querySelectorAll("[data-unit]")) {
      counter.classList.toggle(
        "able",
        !session.at && session.actions.units.includes(counter.dataset.unit),
      );
      counter.classList.toggle("selected", !session.at && counter.dataset.unit === unit);
    }
    // Only when there is something new to look at, or it would undo the player's own panning.
    const subject = JSON.stringify([unit, session.actions.decision]);
    const fresh = subject !== shown || (hex && hex !== opened);
    [shown, opened] = [subject, hex];
    if (!fresh) return;
    const own = scene.units.find((each) => each.id === unit)?.hex;
    const able = scene.units
      .filter((each) => session.actions.units.includes(each.id))
      .map((each) => each.hex);
    if (hex || !session.at)
      viewport.reveal(centres(hex ? [hex] : own ? [own] : targets.length ? targets : able));
  });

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
