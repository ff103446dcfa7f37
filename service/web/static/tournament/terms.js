// A tournament's terms, in words.

import { h, quiet } from "../dom.js";
import { witnessLine } from "../game/joining.js";
import {
  FORMATS,
  capital,
  clockTerms,
  counted,
  optionValue,
  sideName,
  spaced,
  span,
} from "../words.js";
import { TIE_BREAKS } from "./words.js";

export const paragraphs = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => h("p", {}, line));

export const safeguards = ({ signed, witness }) =>
  quiet(
    signed ? "Every order in its games must be signed. " : "Orders need not be signed. ",
    witness ? witnessLine(witness) : "The dice have no witness.",
  );

function bidTerms({ step_halves: halves, first, ties }) {
  const how = first
    ? `Open, the ${first.replace("-", " ")} first`
    : `Sealed; a die decides after ${counted(ties, "tie")}`;
  return `${how}. In steps of ${halves / 2}`;
}

function pointTerms({ points, format }) {
  const counts = ([name]) => format === "swiss" || !["bye", "skip"].includes(name);
  const row = ([name, value]) => `${name} ${[value].flat().join(" and ")}`;
  return capital(Object.entries(points).filter(counts).map(row).join("; "));
}

export function termsList(view, title) {
  const { format, clock, draws_to: taker } = view;
  const scenario = (id) => (title.map ? spaced(id) : id);
  const byRound = view.scenarios.map((id, n) => `Round ${n + 1}: ${scenario(id)}. `);
  const terms = [
    ["Title", title.name],
    ["Sides", view.sides.map((side) => capital(sideName(title, side))).join(" and ")],
    ["Scenario", [byRound, byRound.length > 0 && "Later: ", scenario(view.scenario)]],
    ...Object.entries(view.options)
      .filter(([name, value]) => value !== title.options[name]?.default)
      .map(([name, value]) => [spaced(name), optionValue(value)]),
    ["Format", FORMATS[format] + (view.mirror ? ", in mirror matches" : "")],
    ["Rounds", format === "swiss" && (view.set_rounds ?? "As many as a knock-out would take")],
    ["Play-off", view.playoff && `The top ${view.playoff}`],
    ["Third place", view.third_place && "Has a match"],
    ["A round", counted(view.round_days, "day")],
    ["Skips", view.skips > 0 && `${counted(view.skips, "round")} for each player`],
    ["Stand-in", view.stand_in],
    ["Bids for sides", view.bids && bidTerms(view.bids)],
    [
      "A draw goes to",
      taker &&
        (view.sides.includes(taker)
          ? capital(sideName(title, taker))
          : `The ${taker.replace("-", " ")}`),
    ],
    ["Points", pointTerms(view)],
    ["Tie-breaks", view.tie_break_order.map((each) => TIE_BREAKS[each]).join(", ")],
    ["The unrated", view.unrated == null ? "Are seeded last" : `Are seeded at ${view.unrated}`],
    ["Clock", clock ? clockTerms(clock) : "None"],
    ["Reminder", clock?.reminder && `${span(clock.reminder)} before time runs out`],
    ["Entry", view.open ? "Open" : "By invitation"],
    ["Readers", view.public ? "Anyone" : "Only its members"],
    ["Assistants", view.assistants.join(", ")],
  ];
  const row = ([term, words]) => words && [h("dt", {}, term), h("dd", {}, words)];
  return h("dl.terms", {}, terms.map(row));
}
