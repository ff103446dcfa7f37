// Orders as text.

import { Problem } from "../api.js";
import { field, fill, fold, form, h, list, problem, quiet, submit } from "../dom.js";
import { draft } from "../drafts.js";
import { counted } from "../words.js";
import { outlook } from "./forecast.js";

export function textOrders(session) {
  const box = draft(session, "orders", { rows: 5, spellcheck: "false", autocapitalize: "none" });
  const outcome = h("div", { role: "status" });
  async function run({ orders }, pressed) {
    fill(outcome);
    if (pressed.value === "Preview") {
      const preview = await session.preview({ orders });
      const { accepted, unplayed } = preview;
      const rest = unplayed && [
        quiet("The preview stops before these, which roll, reveal or must wait:"),
        h("pre", {}, unplayed),
      ];
      fill(
        outcome,
        h("p", {}, `Every line can be read, and ${counted(accepted, "order")} tried out as legal.`),
        outlook(preview),
        rest,
      );
      return;
    }
    const { accepted, refused, unplayed, warnings, pending } = await session.send({ orders });
    box.set(unplayed);
    const waits = pending ? " The last one's roll had to wait for the witness." : "";
    const kept = unplayed ? " The rest are still in the box." : "";
    fill(
      outcome,
      h("p", {}, `Played ${counted(accepted, "order")}.${waits}${kept}`),
      refused && problem(new Problem({ ...refused, line: null })),
      list(warnings),
    );
  }
  const buttons = h("div.row", {}, submit("Preview", "plain"), submit("Send"));
  return fold("Orders as text", form(run, field("One order to a line", box), buttons), outcome);
}
