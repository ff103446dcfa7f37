// For a game with no map: named numbers, such as victory points.

import { button, field, fold, h } from "../dom.js";
import { following } from "./following.js";
import { numberBox, orderForm, row } from "./journal-forms.js";

function counterLine(session, [name, value]) {
  const step = (words, by) =>
    Object.assign(
      button(words, () => session.command({ type: "change-counter", name, by })),
      { ariaLabel: `${name} ${words}` },
    );
  const shown = h("span", {}, `${name}: `, h("strong", {}, value));
  return h("div.tally", {}, shown, step("−1", -1), step("+1", 1));
}

export function counters(session) {
  const made = {
    "Set the counter": ({ name, amount }) => ({
      type: "set-counter",
      name: name.trim(),
      value: Number(amount),
    }),
    "Add to it": ({ name, amount }) => ({
      type: "change-counter",
      name: name.trim(),
      by: Number(amount),
    }),
  };
  const panel = fold(
    "Counters",
    following(
      session,
      ({ state }) => Object.entries(state.counters ?? {}),
      (all) => all.map((each) => counterLine(session, each)),
    ),
    orderForm(
      session,
      made,
      row(
        field("The counter's name", h("input", { name: "name", required: true, maxlength: 32 })),
        field("The number", numberBox("amount", 0, { min: -999_999, max: 999_999 })),
      ),
    ),
  );
  panel.open = Boolean(panel.querySelector(".tally"));
  return panel;
}
