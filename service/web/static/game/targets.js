// What a click on the map would select or order, and the click itself.

import { giveOrder } from "./ordering.js";
import { paths } from "./paths.js";
import { Picker } from "./picker.js";

/** A marked hex takes the selected unit's order, whoever stands there. Only in its own hex, or
 * with no unit selected, does a counter come first. */
function click(session, { hex, unit }) {
  const offers = session.offers.filter((offer) => hex && offer.hex === hex);
  const own = session.scene.units.find(({ id }) => id === session.unit)?.hex;
  const able = !session.at && session.actions.units.includes(unit);
  const selects = able && !(offers.length && session.unit && hex !== own);
  session.inspect(offers.length && !selects ? null : (hex ?? null));
  if (selects) return session.select(unit === session.unit ? null : unit);
  if (offers.length) return giveOrder(session, offers);
}

export function targets(session, map) {
  const picker = (session.picker = new Picker(session, map));
  const tried = (work) => work?.catch((error) => session.trouble(error));
  map.onTap = (place) => (picker.take ? picker.take(place) : tried(click(session, place)));
  map.svg.addEventListener("contextmenu", (event) => {
    const { unit } = event.target.closest("[data-unit]")?.dataset ?? {};
    if (session.at || !session.actions.units.includes(unit)) return;
    event.preventDefault();
    tried(session.select(unit));
  });
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && session.unit && !target.closest("dialog, .picker"))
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
