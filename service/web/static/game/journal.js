// A game with no map: a move in words, perhaps with a file, the dice, and all else that it has.

import { post } from "../api.js";
import { field, form, h, submit } from "../dom.js";
import { draft } from "../drafts.js";
import { cards } from "./cards.js";
import { counters } from "./journal-counters.js";
import { results } from "./results.js";
import { choices, dueChoice, sealedOrders } from "./secrets.js";

export function journalForms(session) {
  const box = draft(session, "move", { rows: 3, maxlength: 10000 });
  async function move({ move: text, file }, _, element) {
    const attached = file.name && {
      attachment: (await post(`${session.path}/attachments`, file)).sha256,
      filename:
        [...file.name.normalize().replaceAll(/[/\\"#\p{C}]|[^\S ]/gu, "_")]
          .slice(-200)
          .join("")
          .replaceAll(/^[ .]+| +$/g, "") || "file",
    };
    await session.command({ type: "move", text, ...attached });
    element.reset();
    box.set("");
  }
  async function roll({ dice, purpose }, _, element) {
    await session.command({ type: "roll", dice: dice.toLowerCase().replaceAll(" ", ""), purpose });
    element.elements.purpose.value = "";
  }
  return [
    dueChoice(session),
    form(
      move,
      field("Your move", box),
      field(
        "A file to go with it, or a picture of the board",
        h("input", { name: "file", type: "file" }),
      ),
      submit("Post the move"),
    ),
    form(
      roll,
      h("h3", {}, "Dice box"),
      h(
        "div.row.tight",
        {},
        field(
          "Dice",
          h("input", {
            name: "dice",
            value: "2d6",
            size: 6,
            required: true,
            pattern: " *[0-9]* *[dD][0-9]+ *([+\\-] *[0-9]+)? *",
            title: "Like 2d6+1 or d10",
          }),
        ),
        field("What for", h("input", { name: "purpose", required: true, maxlength: 200 })),
      ),
      submit("Roll"),
    ),
    cards(session),
    sealedOrders(session),
    choices(session),
    counters(session),
    results(session),
  ];
}
