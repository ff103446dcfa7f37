// What is known before an order is sent: its risks, and the chances of its dice.

import { h } from "../dom.js";
import { capital, spaced } from "../words.js";

function figure([name, value]) {
  const label = name === "cf" ? "CF" : spaced(name);
  const shown = String(value).replace(">=", "≥ ").replace("<=", "≤ ");
  return value && h("span", {}, value === true ? label : [`${label} `, h("strong", {}, shown)]);
}

function chance([result, likelihood], names) {
  return h(
    "tr",
    {},
    h("th", {}, names[result] ? `${capital(names[result])} (${result})` : capital(result)),
    h("td", {}, `${Math.round(likelihood * 100)}%`),
    h("td", {}, h("meter", { value: likelihood, "aria-hidden": "true" })),
  );
}

export function forecast({ chances, names = {}, modifiers = [], targets = [], target, ...figures }) {
  const modifier = ({ value, reason, rule }) =>
    h("li", {}, `${value > 0 ? "+" : ""}${value} ${reason} (rule ${rule})`);
  const possible = Object.entries(chances).filter(([, likelihood]) => likelihood > 0);
  const rows = possible.map((each) => chance(each, names));
  const heading = target && `${target}, if the fire is on target`;
  return h(
    "div.forecast",
    {},
    heading && h("h3", {}, heading),
    h("p.figures", {}, Object.entries(figures).map((each) => figure(each) || null)),
    h("ul", {}, modifiers.map(modifier)),
    h("table", { "aria-label": heading ?? "Chances" }, h("tbody", {}, rows)),
    targets.map(forecast),
  );
}

/** Of a preview. */
export function outlook({ warnings, notes, forecast: known }) {
  return [
    warnings.map((warning) => h("p.notice", {}, h("strong", {}, "Take care. "), warning)),
    notes.map((note) => h("p.note", {}, note)),
    known && forecast(known),
  ];
}
