// Orders as text, notes, standing orders, and the rest of what a player sends by typing.

import { Problem, post } from "../api.js";
import { button, field, fill, fold, form, h, list, problem, quiet, submit } from "../dom.js";
import { counted } from "../words.js";
import { forecast } from "./forecast.js";

/** Its text outlasts a reload, until it has been sent. */
export function draft(session, name, properties) {
  const key = `hexlog-draft-${session.id}-${session.me}-${name}`;
  const box = h("textarea", { name, required: true, ...properties }, localStorage.getItem(key));
  box.addEventListener("input", () => localStorage.setItem(key, box.value));
  box.set = (value) =>
    value
      ? localStorage.setItem(key, (box.value = value))
      : ((box.value = ""), localStorage.removeItem(key));
  return box;
}

function cover({ orders, uncovered, warnings }) {
  return [
    orders.length
      ? list(orders.map((order) => h("code", {}, order)))
      : quiet("You have none, so the game stops for each of your decisions."),
    uncovered.length > 0 &&
      quiet(`You will still be asked about: ${uncovered.map((gap) => gap.about).join("; ")}.`),
    warnings.map((warning) => h("p.notice", {}, warning)),
  ];
}

export function textOrders(session) {
  const box = draft(session, "orders", { rows: 5, spellcheck: "false", autocapitalize: "none" });
  const outcome = h("div", { role: "status" });
  async function run({ orders }, pressed) {
    fill(outcome);
    if (pressed.value === "Preview") {
      const { accepted, unplayed, forecast: known } = await session.preview({ orders });
      const rest = unplayed && [
        quiet("The preview stops before these, which roll, reveal or must wait:"),
        h("pre", {}, unplayed),
      ];
      fill(
        outcome,
        h("p", {}, `Every line can be read, and ${counted(accepted, "order")} tried out as legal.`),
        known && forecast(known),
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

export function standingOrders(session) {
  const now = h("div");
  const file = (words) =>
    session.send({ orders: words.replaceAll(/^[ \t]*(standing\b)?(?=.*\S)/gim, "standing ") });
  session.on("game", () => fill(now, session.actions.standing && cover(session.actions.standing)));
  const add = form(
    ({ order }, _, element) => file(order).then(() => element.reset()),
    field(
      "Standing orders, one to a line, as in the player's aid",
      h("textarea", { name: "order", rows: 2, required: true, autocapitalize: "none" }),
    ),
    h(
      "div.row",
      {},
      submit("File it", "plain"),
      button("Use the defaults", () => file("defaults")),
      button("Clear all", () => file("none")),
    ),
  );
  return fold("Standing orders", now, add);
}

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

/** For a game with no map: a move in words, perhaps with a file, and the dice. */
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
    form(
      move,
      field("Your move", box),
      field("A file to go with it, or a picture of the board", h("input", { name: "file", type: "file" })),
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
  ];
}
