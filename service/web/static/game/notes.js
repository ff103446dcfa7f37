// A note for the record.

import { field, fold, form, h, submit } from "../dom.js";
import { draft } from "../drafts.js";

export function notes(session) {
  const box = draft(session, "text", { rows: 2, maxlength: 10000 });
  async function write({ text, about, number, secret }, _, element) {
    const subject = number && { [about]: Number(number) };
    await session.command({ type: "note", text, ...subject, ...(secret && { secret: true }) });
    element.reset();
    box.set("");
  }
  const about = h(
    "select",
    { name: "about" },
    h("option", { value: "turn" }, "Turn"),
    h("option", { value: "seq" }, "Entry"),
  );
  return fold(
    "Write a note",
    form(
      write,
      field("For the record; all who read the game read it", box),
      h(
        "div.row.tight",
        {},
        field("About", about),
        field("Its number", h("input", { name: "number", type: "number", min: 0 })),
      ),
      h(
        "label.check",
        {},
        h("input", { name: "secret", type: "checkbox" }),
        "Keep it from all but the judge until the game ends",
      ),
      submit("Add the note", "plain"),
    ),
  );
}
