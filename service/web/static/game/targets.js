// What a click on the map would select or order, and the click itself.

import { giveOrder } from "./ordering.js";

export function targets(session, map) {
  map.onTap = ({ hex, unit }) => {
    const offers = session.offers.filter((offer) => hex && offer.hex === hex);
    const selects = !session.at && session.actions.units.includes(unit);
    session.inspect(offers.length && !selects ? null : (hex ?? null));
    if (!selects && !offers.length) return;
    const work = selects ? session.select(unit) : giveOrder(session, offers);
    work.catch((error) => session.trouble(error));
  };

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
