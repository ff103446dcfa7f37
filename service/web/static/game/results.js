// For a game with no map: proposing its result. The answers are among the game's listed actions.

import { button, field, fold, h, quiet, select } from "../dom.js";
import { following } from "./following.js";
import { orderForm } from "./journal-forms.js";

function proposing(session, { proposal, seats }) {
  if (!proposal) {
    const made = { "Propose this result": ({ winner }) => ({ type: "propose", winner: winner || null }) };
    const results = [...seats.map((seat) => [seat, `A win for ${seat}`]), ["", "A draw"]];
    return orderForm(session, made, field("The result", select({ name: "winner" }, results)));
  }
  const { winner, agreed } = proposal;
  const awaited = seats.filter((seat) => !agreed.includes(seat)).join(" and ");
  const withdraw = button("Withdraw my agreement", () => session.command({ type: "object" }));
  return [
    h("p", {}, `${winner ? `A win for ${winner}` : "A draw"} is proposed, and waits for ${awaited}.`),
    agreed.includes(session.side) && h("div.row", {}, withdraw),
  ];
}

function objecting(session, objects) {
  const orders = objects ? [] : [{ type: "results", answer: "object" }];
  const change = () => session.command({ type: "standing", orders, fresh: true });
  return [
    objects && quiet("Any result that another proposes is turned down in your name."),
    h("div.row", {}, button(objects ? "Ask me again" : "Turn down all results unasked", change)),
  ];
}

export const results = (session) =>
  fold(
    "Agree on the result",
    following(
      session,
      ({ state: { proposal, seats = [] } }) => ({ proposal, seats }),
      (state) => proposing(session, state),
    ),
    following(
      session,
      () => session.actions.standing?.orders.some((order) => order.includes("results")),
      (objects) => objecting(session, objects),
    ),
  );
