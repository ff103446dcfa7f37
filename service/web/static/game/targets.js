// What a click on the map would select or order, and the click itself.

import { giveOrder } from "./ordering.js";
import { paths } from "./paths.js";
import { Picker } from "./picker.js";

let lastClicked;

/** The counter that was clicked. A second click on it goes on down the stack, to each unit that
 * has an order, and after the last to none. */
function nextInStack({ actions, unit: selected }, { hex, unit }, map) {
  const counters = map.layers.pieces.querySelectorAll(`[data-unit][data-hex="${CSS.escape(hex)}"]`);
  const stack = [...counters].map(({ dataset }) => dataset.unit).reverse();
  const from = stack.indexOf(unit);
  const able = [...stack.slice(from), ...stack.slice(0, from)].filter((id) =>
    actions.units.includes(id),
  );
  const again = unit === lastClicked || unit === selected;
  lastClicked = unit;
  return able[again ? able.indexOf(selected) + 1 : 0] ?? null;
}

/** A marked hex takes the selected unit's order, whoever stands there. Only in its own hex, or
 * with no unit selected, does a counter come first. */
function click(session, map, place) {
  const { hex, unit } = place;
  const offers = session.offers.filter((offer) => hex && offer.hex === hex);
  const stack = session.scene.units.filter((each) => hex && each.hex === hex).map(({ id }) => id);
  const able = !session.at && unit && stack.some((id) => session.actions.units.includes(id));
  const selects = able && !(offers.length && session.unit && !stack.includes(session.unit));
  const opens = selects ? stack.length > 1 || offers.length : !offers.length;
  session.inspect((opens && hex) || null);
  if (selects) return session.select(nextInStack(session, place, map));
  if (offers.length) return giveOrder(session, offers);
}

export function targets(session, map) {
  const picker = (session.picker = new Picker(session, map));
  const tried = (work) => work?.catch((error) => session.trouble(error));
  map.onTap = (place) => (picker.take ? picker.take(place) : tried(click(session, map, place)));
  map.svg.addEventListener("contextmenu", (event) => {
    const { unit } = event.target.closest("[data-unit]")?.dataset ?? {};
    if (session.at || !session.actions.units.includes(unit)) return;
    event.preventDefault();
    tried(session.select(unit));
  });
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && session.unit && !picker.take && !target.closest("dialog"))
      tried(session.select(null));
  });
  paths(session, map);

  let shown = null;
  let opened = null;
  session.on("selection", () => {
    const { scene, side, unit, hex } = session;
    const hostile = new Set(
      scene.units.filter((each) => each.side !== side).map((each) => each.hex),
    );
    const targets = [...new Set(session.offers.map((offer) => offer.hex))].filter((each) =>
      map.hexes.has(each),
    );
    map.layers.marks.replaceChildren(
      ...targets.map((each) => map.outline(each, hostile.has(each) ? "target" : "reach")),
      ...(map.hexes.has(hex) ? [map.outline(hex, "inspected")] : []),
    );
    for (const counter of map.layers.pieces.querySelectorAll("[data-unit]")) {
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
      map.reveal(hex ? [hex] : own ? [own] : targets.length ? targets : able);
  });
}
