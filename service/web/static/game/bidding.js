// A bid for a side, in a game that has them.

import { field, form, h, select, submit } from "../dom.js";
import { capital, sideName } from "../words.js";

/** The actions have the least bid for each side that can be bid for. */
export function bidForm(session) {
  const least = session.actions.commands.filter(({ type }) => type === "bid-for-side");
  if (!least.length) return null;
  const min = least[0].halves / 2;
  const step = session.game.bids.step_halves / 2;
  const sides = least.map(({ side }) => [side, capital(sideName(session.title, side))]);
  return form(
    ({ points, side }) => session.command({ type: "bid-for-side", side, halves: points * 2 }),
    h(
      "div.row.tight",
      {},
      field(
        "Your bid",
        h("input", { name: "points", type: "number", required: true, min, step, value: min }),
      ),
      field("For the side", select({ name: "side" }, sides)),
    ),
    submit("Bid"),
  );
}
