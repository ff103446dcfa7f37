// What a move would cost: a figure in each hex within reach, and the path to the one aimed at.
// Until one is, the selected unit's factors and its movement left are shown instead.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { shape } from "./map.js";

/** A pointer that only crosses a hex asks nothing. */
const LINGER = 120;

const points = (cost) => String(cost).replace(/^0?(\d*)\.5$/, "$1½");

/** In the middle of the hex, unless counters or a town are there. */
function costFigure(map, hex, cost, held) {
  const { centre, points: corners, name } = map.hexes.get(hex);
  const foot = Math.max(...corners.split(" ").map((corner) => Number(corner.split(",")[1])));
  const [right, down] = held ? [0, 0.85] : [name ? 0.48 : 0, 0.15];
  const [x, y] = [right, down].map((share, axis) => centre[axis] + (foot - centre[1]) * share);
  return shape("text", { x, y, class: "cost", "data-cost": hex }, points(cost));
}

function inWords({ path: { steps, cost, allowance }, notes }) {
  return [
    h("strong", {}, `${points(cost)} of ${points(allowance)} movement points`),
    ` by ${steps.map((step) => `${step.hex} (${points(step.cost)})`).join(", ")}. `,
    notes.join(" "),
  ];
}

/** The session's `aim` event shows the path to a hex that is chosen without the pointer. */
export function paths(session, map) {
  const [figures, line] = [shape("g", { class: "costs" }), shape("polyline", { class: "path" })];
  const said = h("p.route");
  map.layers.labels.append(line, figures);
  const costs = () => (!session.at && session.unit && session.unitActions.costs) || {};
  let aimed;
  let timer;

  async function show(offer) {
    const { unit, scene } = session;
    const question = `path ${unit} ${(offer.command.path ?? [offer.hex]).join(" ")}`;
    const reply = await get(`${session.path}/ask?${new URLSearchParams({ question })}`);
    if (offer.hex !== aimed) return;
    const from = scene.units.find(({ id }) => id === unit)?.hex;
    const hexes = [from, ...reply.path.steps.map(({ hex }) => hex)];
    line.setAttribute("points", map.centres(hexes).join(" "));
    fill(said, inWords(reply));
  }

  function aim(hex) {
    if (hex === aimed) return;
    aimed = hex;
    clearTimeout(timer);
    line.removeAttribute("points");
    const { at, unit, unitActions } = session;
    const factors = !at && unit && unitActions.factors;
    map.svg.after(fill(said, factors && [h("strong", {}, unit), ` ${factors}`]));
    const offer = hex in costs() && session.offers.find((each) => each.hex === hex);
    // The figure in the hex still stands if the question fails.
    if (offer) timer = setTimeout(() => show(offer).catch(() => {}), LINGER);
  }

  map.svg.addEventListener("pointermove", ({ target, pointerType }) => {
    if (pointerType === "mouse" && !session.picker.take)
      aim(target.closest("[data-hex]")?.dataset.hex);
  });
  map.svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && aim());
  session.on("aim", ({ detail: hex }) => {
    aim(hex);
    map.reveal([hex]);
  });
  session.on("selection", () => {
    const reached = Object.entries(costs());
    const held = new Set(session.scene.units.map(({ hex }) => hex));
    figures.replaceChildren(
      ...reached.map(([hex, cost]) => costFigure(map, hex, cost, held.has(hex))),
    );
    aimed = null;
    aim();
  });
}
