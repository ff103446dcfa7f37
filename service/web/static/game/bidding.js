// A bid for a side, in a game that has them.

import { button, field, form, h, select, submit } from "../dom.js";
import { capital, sideName } from "../words.js";

export const isBid = ({ type }) => type === "bid-for-side" || type === "pass-bid";

/** The actions have the least bid for each side that can be bid for. */
export function bidForm(session) {
  const { actions, game, title } = session;
  if (!actions.commands.some(isBid)) return null;
  const least = actions.commands.filter(({ type }) => type === "bid-for-side");
  const passing = () =>
    confirm("Pass? That cannot be taken back.") && session.command({ type: "pass-bid" });
  const pass = button("Pass", passing);
  if (!least.length) return h("div.row", {}, pass);
  const [min, step] = [least[0].halves / 2, game.bids.step_halves / 2];
  const sides = least.map(({ side }) => [side, capital(sideName(title, side))]);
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
    h("div.row", {}, submit("Bid"), pass),
  );
}
