// What a move would cost: a figure in each hex within reach, and the path to the one aimed at.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { shape } from "./map.js";

/** A pointer that only crosses a hex asks nothing. */
const LINGER = 120;

const points = (cost) => String(cost).replace(/^0?(\d*)\.5$/, "$1½");

function costFigure(map, hex, cost) {
  const { centre, points: corners } = map.hexes.get(hex);
  const foot = Math.max(...corners.split(" ").map((corner) => Number(corner.split(",")[1])));
  const y = centre[1] + (foot - centre[1]) * 0.8;
  return shape("text", { x: centre[0], y, class: "cost", "data-cost": hex }, points(cost));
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
  const said = h("p.route", { role: "status" });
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
    map.svg.after(fill(said, inWords(reply)));
  }

  function aim(hex) {
    if (hex === aimed) return;
    aimed = hex;
    clearTimeout(timer);
    line.removeAttribute("points");
    fill(said);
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
    figures.replaceChildren(...reached.map(([hex, cost]) => costFigure(map, hex, cost)));
    aim();
  });
}
