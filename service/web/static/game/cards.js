// For a game with no map: its decks and hands, choices made at the same time, and counters.

import { post } from "../api.js";
import { button, field, fill, fold, form, h, quiet, select, submit } from "../dom.js";

const label = (name) =>
  h("input", { name, required: true, maxlength: 64, size: 10, pattern: "[A-Za-z0-9][\\w.\\-]*" });
const number = (name, value, more) =>
  h("input", { name, type: "number", value, required: true, ...more });
const tick = (name, words, value) =>
  h("label.check", {}, h("input", { name, type: "checkbox", value }), words);
const row = (...children) => h("div.row.tight", {}, children);
const buttons = (orders) =>
  h(
    "div.row",
    {},
    Object.keys(orders).map((words) => submit(words, "plain")),
  );

/** A form whose buttons each make a command from its values and its ticked items. */
function orders(session, made, ...children) {
  const send = (values, pressed, element) => {
    const items = new FormData(element).getAll("item");
    return session.command(made[pressed.value]({ ...values, items }));
  };
  return form(send, children, buttons(made));
}

function pile(legend, items) {
  const ticks = items.map((item) => tick("item", item, item));
  return h("fieldset.hand", {}, h("legend", {}, legend), ticks);
}

function hand(session, cup, items, others) {
  const withItems = (type, more) => (values) => {
    if (!values.items.length) throw new Error("Tick one or more of your items first.");
    return { type, cup, items: values.items, ...more?.(values) };
  };
  const secretly = (values) => ({ secretly: Boolean(values.secretly) });
  return orders(
    session,
    {
      Play: withItems("show"),
      "Take out of play": withItems("remove"),
      "Display to all": withItems("display"),
      "Display to them": withItems("display", ({ to }) => ({ to })),
      "Give to them": withItems("give", (values) => ({ to: values.to, ...secretly(values) })),
      "Put back": withItems("put-back", secretly),
    },
    pile("Your hand", items),
    row(field("The other seat", select({ name: "to" }, others)), tick("secretly", "Secretly")),
  );
}

function cupFold(session, cup, { size, open, holds, hands }) {
  const { side, game } = session;
  const others = game.state.seats.filter((each) => each !== side);
  const holders = Object.keys(holds).filter((each) => holds[each]);
  const counted = (type, more) => (values) => ({
    type,
    cup,
    count: Number(values.count),
    ...(type === "pick" && { of: values.of }),
    ...(type === "draw" && { reshuffle: Boolean(values.reshuffle) }),
    ...more,
  });
  const picks = holders.length > 0 && {
    "Pick to the open pile": counted("pick"),
    "Pick into my hand": counted("pick", { secretly: true }),
  };
  return [
    h("h3", {}, `${cup}: ${size} left`),
    orders(
      session,
      {
        "Draw into my hand": counted("draw", { secretly: true }),
        "Draw openly": counted("draw"),
        "Look at the top": counted("look"),
        Shuffle: () => ({ type: "shuffle", cup }),
        ...picks,
      },
      row(
        field("How many", number("count", 1, { min: 1, max: 100 })),
        picks && field("Pick from the hand of", select({ name: "of" }, holders)),
      ),
      tick("reshuffle", "Reshuffle the open pile if it runs out"),
    ),
    hands[side]?.length > 0 && hand(session, cup, hands[side], others),
    open.length > 0 &&
      orders(
        session,
        {
          "Shuffle these, or all, back in": ({ items }) => ({ type: "return", cup, items }),
          "Take these out of play": ({ items }) => ({ type: "remove", cup, items }),
        },
        pile("Lying open", open),
      ),
  ];
}

function newCards(session) {
  async function add({ name, list, file }, _, element) {
    const utf8 = new TextDecoder("utf-8", { fatal: true });
    const text = file.name
      ? await file
          .arrayBuffer()
          .then((bytes) => utf8.decode(bytes))
          .catch(() => Promise.reject(new Error('Save the file again as "CSV UTF-8".')))
      : list;
    const spreadsheet = file.name.toLowerCase().endsWith(".csv");
    const { items } = await post(`${session.path}/items`, { text, spreadsheet });
    const cup = name.toLowerCase();
    const type = Object.hasOwn(session.game.state.cups, cup) ? "add" : "make-cup";
    await session.command({ type, cup, items });
    element.reset();
  }
  return form(
    add,
    h("h3", {}, "A new deck, or more cards for one"),
    field("The deck's name", label("name")),
    field("Its cards, one to a line, or another deck's name", h("textarea", { name: "list" })),
    field("Or a CSV file of them", h("input", { name: "file", type: "file" })),
    submit("Shuffle them in", "plain"),
  );
}

function choosing(session) {
  const { choice, cups } = session.game.state;
  const named = ({ name, cup }) => ({ label: name.toLowerCase(), ...(cup && { cup }) });
  if (!choice)
    return orders(
      session,
      { "Call the choice": (values) => ({ type: "call-choice", ...named(values) }) },
      h("h3", {}, "Have all choose at the same time"),
      row(
        field("The choice's name", label("name")),
        field(
          "Each chooses",
          select({ name: "cup" }, [
            ["", "a text"],
            ...Object.keys(cups).map((cup) => [cup, `an item from ${cup}`]),
          ]),
        ),
      ),
    );
  if (choice.cup || !session.game.waiting_for.includes(session.side)) return null;
  return orders(
    session,
    { "Seal my choice": ({ text }) => ({ type: "choose", label: choice.label, text }) },
    field(`Your choice for ${choice.label}`, h("input", { name: "text", required: true })),
  );
}

function counters(session) {
  const change = (name, by) => () => session.command({ type: "change-counter", name, by });
  const set = ({ name, value }) => ({ type: "set-counter", name, value: Number(value) });
  return [
    h("h3", {}, "Counters"),
    Object.entries(session.game.state.counters).map(([name, value]) =>
      row(
        quiet(`${name}: ${value}`),
        button(`${name} −1`, change(name, -1)),
        button(`${name} +1`, change(name, 1)),
      ),
    ),
    orders(
      session,
      { "Set the counter": set },
      row(
        field("The counter's name", h("input", { name: "name", required: true, maxlength: 32 })),
        field("Its value", number("value", 0)),
      ),
    ),
  ];
}

export function cards(session) {
  const changing = h("div");
  let drawn;
  session.on("game", () => {
    const { cups, choice, counters: tracks, seats } = session.game.state;
    // Drawn again only on a change, so that a tick outlasts the others' talk.
    if (drawn === (drawn = JSON.stringify([cups, choice, tracks, seats])) || !cups) return;
    const decks = Object.entries(cups).map((each) => cupFold(session, ...each));
    fill(changing, decks, choosing(session), counters(session));
  });
  return fold("Cards, choices and counters", changing, newCards(session));
}
