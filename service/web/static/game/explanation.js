import { get } from "../api.js";
import { dialog, eventually, h, list, quiet } from "../dom.js";
import { when } from "../words.js";
import { forecast } from "./forecast.js";

const part = (heading, lines) => lines.length > 0 && [h("h3", {}, heading), list(lines)];

function laidOpen(found) {
  const { command } = found;
  return [
    quiet(
      `Entries ${found.seq} to ${found.through} · ${found.stage}${found.taken_back ? " · later taken back" : ""}`,
    ),
    found.order && h("p", {}, `${command.by}, ${when(command.at)}: `, h("code", {}, found.order)),
    found.authorship && quiet(found.authorship),
    part("What happened", found.happened),
    part(
      "Costs and modifiers",
      found.workings.map(({ value, reason, rule }) => `${value} ${reason} (rule ${rule})`),
    ),
    found.forecast && [h("h3", {}, "Chances as the order was given"), forecast(found.forecast)],
    part(
      "Dice",
      found.dice.map(({ roll, recipe }) => [
        h("strong", {}, `${roll.value} for ${roll.purpose}. `),
        h("span.quiet", {}, recipe),
      ]),
    ),
    part("Before and after", found.changes),
  ];
}

export function explain(session, seq) {
  dialog("Explanation", eventually(get(`${session.path}/explain/${seq}`).then(laidOpen)));
}
