// Taking back, alone or by consent, and resigning.

import { get } from "../api.js";
import { button, h } from "../dom.js";
import { confirmUndoing, moveAfterView, moveChoice, wouldBeUndone } from "./undoing.js";

async function ask(session) {
  const { moves, suggested } = await get(`${session.path}/moves`);
  if (!moves.length) throw new Error("There is no move to take back yet.");
  const chosen = session.at ? moveAfterView(session, moves) : suggested;
  async function send(seq) {
    await session.command({ type: "offer-take-back", seq });
    await session.view(Infinity);
  }
  const from = moveChoice(session, moves, chosen);
  confirmUndoing(session, { title: "Ask to take back", verb: "Ask", from, send });
}

/** The take-back that is asked for, if any is. */
export function takeBackRequest(session) {
  const { take_back: offer, seats } = session.game;
  if (!offer) return null;
  const order = (label, command, kind) => button(label, () => session.command(command), kind);
  const own = offer.side === session.side;
  const awaited = new Intl.ListFormat("en").format(offer.waiting_for.map((side) => seats[side]));
  const asker = own ? `You have asked ${awaited}` : `${seats[offer.side]} asks`;
  return h(
    "div.notice",
    {},
    h("p", {}, `${asker} to take back all play from entry ${offer.seq} on.`),
    wouldBeUndone(session, offer.seq),
    h(
      "div.row",
      {},
      own && order("Withdraw the request", { type: "decline-take-back" }),
      offer.waiting_for.includes(session.side) && [
        order("Accept", { type: "accept-take-back", seq: offer.seq }, "primary"),
        order("Decline", { type: "decline-take-back" }),
      ],
    ),
  );
}

export function takeBacks(session) {
  const takeBack = () => session.command({ type: "take-back" });
  const resign = () => confirm("Resign this game?") && session.command({ type: "resign" });
  return h(
    "div.row.takebacks",
    {},
    button("Take back", takeBack),
    button("Ask to take back", () => ask(session)),
    button("Resign", resign),
  );
}
