// Standing orders.

import { button, field, fill, fold, form, h, list, quiet, submit } from "../dom.js";

function cover({ orders, uncovered, warnings }) {
  return [
    orders.length
      ? list(orders.map((order) => h("code", {}, order)))
      : quiet("You have none, so the game stops for each of your decisions."),
    uncovered.length > 0 &&
      quiet(`You will still be asked about: ${uncovered.map((gap) => gap.about).join("; ")}.`),
    warnings.map((warning) => h("p.notice", {}, warning)),
  ];
}

export function standingOrders(session) {
  const now = h("div");
  const file = (words) =>
    session.send({ orders: words.replaceAll(/^[ \t]*(standing\b)?(?=.*\S)/gim, "standing ") });
  session.on("game", () => fill(now, session.actions.standing && cover(session.actions.standing)));
  const add = form(
    ({ order }, _, element) => file(order).then(() => element.reset()),
    field(
      "Standing orders, one to a line, as in the player's aid",
      h("textarea", { name: "order", rows: 2, required: true, autocapitalize: "none" }),
    ),
    h(
      "div.row",
      {},
      submit("File it", "plain"),
      button("Use the defaults", () => file("defaults")),
      button("Clear all", () => file("none")),
    ),
  );
  return fold("Standing orders", now, add);
}
