// One step or one combat laid open. While it is open, the page's address leads to it.

import { get } from "../api.js";
import { button, dialog, eventually, fill, fold, h, list, quiet, refill } from "../dom.js";
import { capital, when } from "../words.js";
import { forecast } from "./forecast.js";

const part = (heading, lines) => lines.length > 0 && [h("h3", {}, heading), list(lines)];

/** What happened says all of a note, a ruling and the like. */
function sent({ steps }, { seq, command, order }) {
  if (!order) return null;
  const move = steps.find((step) => step.seq === seq)?.play && !command.command.reasons;
  const sender = `${command.via ? "Answered for " : ""}${command.by}, ${when(command.at)}`;
  return h("p", {}, sender, move && [": ", h("strong", {}, capital(order))]);
}

function laidOpen(session, found) {
  return [
    quiet(
      `Entries ${found.seq} to ${found.through} · ${found.stage}${found.taken_back ? " · later taken back" : ""}`,
    ),
    sent(session, found),
    found.sealed && quiet("The order is sealed. This is what you may read of its outcome."),
    found.authorship && quiet(found.authorship),
    part("What happened", found.happened),
    part(
      "Costs and modifiers",
      found.workings.map(({ value, reason, rule }) => `${value} ${reason} (rule ${rule})`),
    ),
    found.forecast && [h("h3", {}, "Chances as the order was given"), forecast(found.forecast)],
    part(
      "Dice",
      found.dice.map(({ roll, about }) => `${roll.value} for ${about}`),
    ),
    found.dice.length > 0 && fold("How to check the dice", list(found.dice.map((die) => die.recipe))),
    part(
      "Before and after",
      found.changes.map((change) => change.replace(" -> ", " → ")),
    ),
  ];
}

/** For a command that led to several. */
function combatButtons({ combats }, seq, show) {
  const press = (each, n) =>
    Object.assign(
      button(`Combat ${n + 1}`, () => show(each), "chip"),
      { ariaPressed: each === seq },
    );
  return combats.length > 1 && combats.map(press);
}

/** `seq` is the entry of a combat, or any other of a step. */
export function explain(session, seq) {
  const [combats, body] = [h("div.row"), h("div")];
  const box = dialog("Explanation", combats, body);

  function show(wanted) {
    session.setExplained(wanted);
    const shown = get(`${session.path}/explain/${wanted}?combat=true`).then((found) => {
      if (session.explained === wanted) refill(combats, combatButtons(found, wanted, show));
      return laidOpen(session, found);
    });
    fill(body, eventually(shown));
  }

  box.addEventListener("close", () => session.setExplained(null));
  show(seq);
}

/** Opens the explanation that the page's address names, over the position that it left. */
export function explainFromAddress(session) {
  const { explained, at, steps } = session;
  if (!explained) return;
  const step = steps.findLast((each) => each.seq <= explained);
  if (!at && step) session.view(step.through);
  explain(session, explained);
}
