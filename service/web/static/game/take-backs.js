// Taking back, alone or by consent, and resigning.

import { button, h } from "../dom.js";

export function takeBacks(session) {
  const takeBack = () => session.command({ type: "take-back" });
  const ask = () =>
    session.command({ type: "offer-take-back", seq: session.at && session.step.seq });
  const resign = () => confirm("Resign this game?") && session.command({ type: "resign" });
  return h(
    "div.row.takebacks",
    {},
    button("Take back", takeBack),
    button("Ask to take back", ask),
    button("Resign", resign),
  );
}
