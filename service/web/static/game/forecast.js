// What is known before the dice.

import { h } from "../dom.js";
import { capital, spaced } from "../words.js";

export function forecast({ chances = {}, names = {}, modifiers = [], targets = [], ...figures }) {
  const said = (value) => ({ true: "yes", false: "no" })[value] ?? value;
  const facts = Object.entries(figures).map(
    ([name, value]) => `${name === "cf" ? "CF" : spaced(name)}: ${said(value)}`,
  );
  const rows = Object.entries(chances)
    .filter(([, chance]) => chance > 0)
    .map(([result, chance]) =>
      h(
        "tr",
        {},
        h("th", {}, names[result] ? `${capital(names[result])} (${result})` : capital(result)),
        h("td", {}, `${Math.round(chance * 100)}%`),
        h("td", {}, h("meter", { value: chance, "aria-hidden": "true" })),
      ),
    );
  return h(
    "div.forecast",
    {},
    h("p", {}, facts.join(" · ")),
    h(
      "ul",
      {},
      modifiers.map(({ value, reason, rule }) =>
        h("li", {}, `${value > 0 ? "+" : ""}${value} ${reason} (rule ${rule})`),
      ),
    ),
    h("table", { "aria-label": "Chances" }, h("tbody", {}, rows)),
    targets.map(forecast),
  );
}
