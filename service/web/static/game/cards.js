// For a game with no map: its decks and cups, and drawing from them.

import { post } from "../api.js";
import { field, fold, h, quiet, select, tick } from "../dom.js";
import { draft } from "../drafts.js";
import { counted } from "../words.js";
import { following } from "./following.js";
import { asName, nameBox, numberBox, orderForm, otherSeats, row } from "./journal-forms.js";
import { hand, openPile, removedPile } from "./piles.js";

/** A take-back can undo the making of a deck. */
const NO_DECK = { size: 0, open: [], holds: {}, hands: {}, removed: [], top: [] };

const howMany = () => field("How many", numberBox("count", 1, { min: 1, max: 100 }));

function summary({ size, holds, top }) {
  const hands = Object.entries(holds)
    .filter(([, count]) => count)
    .map(([side, count]) => `; ${side} holds ${count}`);
  return [
    h("p", {}, `${counted(size, "card")} left${hands.join("")}.`),
    top.length > 0 && quiet(`You have seen, from the top: ${top.join("; ")}.`),
  ];
}

function drawing(session, cup) {
  const some = ({ count }) => ({ cup, count: Number(count) });
  const draw = (values) => ({ type: "draw", ...some(values), reshuffle: "reshuffle" in values });
  const made = {
    "Draw into my hand": (values) => ({ ...draw(values), secretly: true }),
    "Draw openly": draw,
    "Look at the top": (values) => ({ type: "look", ...some(values) }),
    Shuffle: () => ({ type: "shuffle", cup }),
  };
  const reshuffle = tick("reshuffle", "Reshuffle the open cards if it runs out");
  return orderForm(session, made, row(howMany(), reshuffle));
}

function picking(session, cup, holders) {
  const pick = ({ of, count }) => ({ type: "pick", cup, of, count: Number(count) });
  const made = {
    "Pick, and lay open": pick,
    "Pick into my hand": (values) => ({ ...pick(values), secretly: true }),
  };
  const holder = field("From the hand of", select({ name: "of" }, holders));
  return fold("Pick from a hand at random", orderForm(session, made, row(holder, howMany())));
}

function merging(session, cup, sources) {
  const made = { "Shuffle that deck in": ({ source }) => ({ type: "add", cup, source }) };
  const source = field("All that is left of", select({ name: "source" }, sources));
  return fold("Add another deck", orderForm(session, made, source));
}

function deck(session, cup) {
  const { side } = session;
  /** A part that is there only while `read` finds a list with something in it. */
  const part = (read, draw) =>
    following(
      session,
      ({ state }) => read(Object.hasOwn(state.cups ?? {}, cup) ? state.cups[cup] : NO_DECK, state),
      (lists) => lists[0].length > 0 && draw(session, cup, ...lists),
    );
  const holders = ({ holds }, state) =>
    [...otherSeats(session, state), side].filter((each) => holds[each] > 0);
  const sources = (cups) => Object.keys(cups).filter((each) => each !== cup && cups[each].size);
  return h(
    "section.deck",
    { "aria-label": `The deck ${cup}` },
    h("h3", {}, cup),
    following(session, ({ state }) => state.cups?.[cup] ?? NO_DECK, summary),
    drawing(session, cup),
    part(({ hands }, state) => [hands[side] ?? [], otherSeats(session, state)], hand),
    part(({ open }) => [open], openPile),
    part(({ removed }) => [removed], removedPile),
    part((own, state) => [holders(own, state)], picking),
    part((_, { cups = {} }) => [sources(cups)], merging),
  );
}

async function textOf(file) {
  const content = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    throw new Error('Save the file again as "CSV UTF-8".');
  }
}

function newCards(session) {
  async function add({ name, cards: typed, file }) {
    if (!file.name && !typed.trim()) throw new Error("List the cards, or choose a file of them.");
    const cup = asName(name);
    const text = file.name ? await textOf(file) : typed;
    const spreadsheet = file.name.toLowerCase().endsWith(".csv");
    const { items } = await post(`${session.path}/items`, { text, spreadsheet });
    const known = Object.hasOwn(session.game.state.cups, cup);
    return known ? { type: "add", cup, items } : { type: "make-cup", cup, items };
  }
  return orderForm(
    session,
    { "Shuffle them in": add },
    h("h3", {}, "A new deck or cup, or more for one"),
    field("The deck's name", nameBox("name")),
    field("Its cards or chits, one to a line", draft(session, "cards", { required: false })),
    quiet("For twelve alike, write: Blank x12"),
    field("Or a CSV file of them", h("input", { name: "file", type: "file" })),
  );
}

export function cards(session) {
  const [place, decks] = [h("div"), new Map()];
  const panel = fold("Decks and hands", place, newCards(session));
  session.on("game", () => {
    const names = Object.keys(session.game.state.cups ?? {});
    if (names.length && !decks.size) panel.open = true;
    for (const name of names.filter((each) => !decks.has(each)))
      decks.set(name, place.appendChild(deck(session, name)));
    for (const [name, element] of decks) element.hidden = !names.includes(name);
  });
  return panel;
}
