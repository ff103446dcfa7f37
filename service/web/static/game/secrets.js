// For a game with no map: sealed orders, and choices that are made at the same time.

import { button, field, fold, h, quiet, select, tick } from "../dom.js";
import { draft } from "../drafts.js";
import { following } from "./following.js";
import { asName, nameBox, orderForm, row } from "./journal-forms.js";

const secretText = (session, name) => draft(session, name, { rows: 2, maxlength: 10000 });

function sealedList(session, sealed) {
  const reveal = (label) => () =>
    confirm(`Reveal ${label} to all? That cannot be undone.`) &&
    session.command({ type: "reveal", label });
  const own = ([label, text]) =>
    h(
      "li",
      {},
      h("strong", {}, label),
      h("blockquote", {}, text),
      h("div", {}, button(`Reveal ${label}`, reveal(label))),
    );
  const others = Object.entries(sealed)
    .map(([side, orders]) => [side, Object.keys(orders)])
    .filter(([side, labels]) => side !== session.side && labels.length);
  return [
    h("ul.items", {}, Object.entries(sealed[session.side] ?? {}).map(own)),
    others.map(([side, labels]) => quiet(`Still sealed by ${side}: ${labels.join(", ")}.`)),
  ];
}

export function sealedOrders(session) {
  const seal = ({ label, sealed }) => ({ type: "seal", label: asName(label), text: sealed });
  const panel = fold(
    "Sealed orders",
    following(
      session,
      ({ state }) => state.sealed ?? {},
      (sealed) => sealedList(session, sealed),
    ),
    orderForm(
      session,
      { "Seal the order": seal },
      field("The order's label, which all see", nameBox("label")),
      field("The order, secret until you reveal it", secretText(session, "sealed")),
    ),
  );
  panel.open = Boolean(panel.querySelector("li"));
  return panel;
}

/** A choice of a card, and calling a choice off, are among the game's listed actions. */
export function dueChoice(session) {
  const { side } = session;
  function draw(choice) {
    if (!choice) return null;
    const { label, cup, chosen } = choice;
    if (chosen) return h("div.notice", {}, `You chose for ${label}:`, h("blockquote", {}, chosen));
    const made = { "Seal my choice": ({ choice: text }) => ({ type: "choose", label, text }) };
    const box = field(`Your choice for ${label}`, secretText(session, "choice"));
    return !cup && h("div.notice", {}, orderForm(session, made, box));
  }
  const own = ({ state: { choice } }) =>
    choice?.seats.includes(side) && { ...choice, chosen: choice.chosen[side] };
  return following(session, own, draw);
}

function callForm(session, { cups, seats }) {
  const call = ({ name, cup, ticked }) => ({
    type: "call-choice",
    label: asName(name),
    ...(cup && { cup }),
    seats: ticked,
  });
  const kinds = [["", "A text"], ...cups.map((cup) => [cup, `A card held from ${cup}`])];
  const who = h("legend", {}, "Who chooses, if not everyone");
  return orderForm(
    session,
    { "Call the choice": call },
    quiet("Each seals a choice, and all are opened when the last is in."),
    row(
      field("The choice's name", nameBox("name")),
      field("Each chooses", select({ name: "cup" }, kinds)),
    ),
    seats.length > 2 &&
      h("fieldset", {}, who, ...seats.map((seat) => tick("ticked", seat, seat))),
  );
}

export function choices(session) {
  const read = ({ state: { choice, cups = {}, seats = [] } }) => ({
    open: choice?.label,
    cups: Object.keys(cups),
    seats,
  });
  const draw = (state) =>
    state.open
      ? quiet(`The choice ${state.open} is open, and a game has one at a time.`)
      : callForm(session, state);
  return fold("Choose at the same time", following(session, read, draw));
}
