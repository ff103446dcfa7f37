// A hex, opened: its terrain, and each unit of its stack.

import { button, fill, h } from "../dom.js";
import { capital, sideName } from "../words.js";
import { giveOrder } from "./ordering.js";

export function inspector(session, hexes) {
  const panel = h("section.inspector", {
    "aria-label": "Hex details",
    "aria-live": "polite",
    hidden: true,
    tabindex: 0,
  });

  function unitLine(unit) {
    const able = !session.at && session.actions.units.includes(unit.id);
    const name = able
      ? button(unit.id, () => session.select(unit.id), "chip")
      : h("strong", {}, unit.id);
    if (able) name.ariaPressed = unit.id === session.unit;
    const named = unit.condition.startsWith(unit.name)
      ? unit.condition
      : `${unit.name}, ${unit.condition}`;
    return h("li", {}, name, ` ${named} (${sideName(session.title, unit.side)})`);
  }

  session.on("selection", () => {
    const place = hexes.get(session.hex);
    panel.hidden = !place;
    if (!place) return;
    const offers = session.offers.filter((offer) => offer.hex === place.hex);
    const close = Object.assign(
      button("×", () => session.inspect(null), "chip"),
      { ariaLabel: "Close the details" },
    );
    const ground = [capital(place.terrain.replaceAll(" ", ", ")), place.country]
      .filter(Boolean)
      .join(" · ");
    fill(
      panel,
      h(
        "header",
        {},
        h(
          "span",
          {},
          h("strong", {}, place.name ? `${place.name} (${place.hex})` : place.hex),
          ` ${ground}`,
        ),
        close,
      ),
      h("ul", {}, session.scene.units.filter((unit) => unit.hex === place.hex).map(unitLine)),
      offers.length > 0 &&
        button(offers[0].label, () => giveOrder(session, offers), "primary"),
    );
  });
  return panel;
}
