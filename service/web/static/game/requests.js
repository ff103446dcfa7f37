// What waits for an answer apart from play: a take-back, a proposed ruling, a dispute.

import { h, refill } from "../dom.js";
import { openDispute } from "./judging.js";
import { proposedRuling } from "./rulings.js";
import { takeBackRequest } from "./take-backs.js";

export function requests(session) {
  const panel = h("section.requests", { "aria-label": "Requests" });
  session.on("game", () =>
    refill(panel, takeBackRequest(session), proposedRuling(session), openDispute(session)),
  );
  return panel;
}
