// The cards of a deck that a player can name: in their hand, lying open, and out of play.

import { field, h, select, tick } from "../dom.js";
import { orderForm } from "./journal-forms.js";

const pile = (legend, items) =>
  h(
    "fieldset.pile",
    {},
    h("legend", {}, legend),
    items.map((item) => tick("ticked", item, item)),
  );

/** Each of `made` needs some ticked cards, which become its command's items. */
function withItems(cup, made) {
  const completed = (make) => (values) => {
    if (!values.ticked.length) throw new Error("Tick one or more cards first.");
    return { ...make(values), cup, items: values.ticked };
  };
  return Object.fromEntries(Object.entries(made).map(([words, make]) => [words, completed(make)]));
}

export function hand(session, cup, items, others) {
  const them = others.length > 1 ? "them" : others[0];
  const seat = (values) => values.to ?? others[0];
  const secretly = (values) => ({ secretly: "secretly" in values });
  const made = withItems(cup, {
    Play: () => ({ type: "show" }),
    "Take out of play": () => ({ type: "remove" }),
    "Display to all": () => ({ type: "display" }),
    [`Display to ${them} alone`]: (values) => ({ type: "display", to: seat(values) }),
    [`Give to ${them}`]: (values) => ({ type: "give", to: seat(values), ...secretly(values) }),
    "Put back": (values) => ({ type: "put-back", ...secretly(values) }),
  });
  return orderForm(
    session,
    made,
    pile("Your hand", items),
    others.length > 1 && field("The other seat", select({ name: "to" }, others)),
    tick("secretly", "Give or put back secretly"),
  );
}

export function openPile(session, cup, items) {
  const made = {
    "Shuffle all back in": () => ({ type: "return", cup }),
    ...withItems(cup, {
      "Shuffle these back in": () => ({ type: "return" }),
      "Take these out of play": () => ({ type: "remove" }),
    }),
  };
  return orderForm(session, made, pile("Lying open", items));
}

export function removedPile(session, cup, items) {
  const made = withItems(cup, { "Bring these back into play": () => ({ type: "add" }) });
  return orderForm(session, made, pile("Out of play", items));
}
