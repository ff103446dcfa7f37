import { post } from "./api.js";
import { field, fill, fold, form, h, select, submit, tick } from "./dom.js";
import { join, refuseIfKeyless } from "./game/joining.js";
import {
  bidFields,
  clockFields,
  componentsField,
  dependent,
  linkedComponents,
  optionFields,
  scenarioFields,
  signedField,
  termsOf,
  titleSelect,
  witnessField,
} from "./terms.js";
import { capital, sideName } from "./words.js";

export const BOT = "@bot";
const OPPONENTS = [
  ["bot", "The bot"],
  ["player", "A player, by name"],
  ["link", "Whoever gets my invitation link"],
];

/** The request holds seats by name, so only here can a name be seen to come twice. */
function namedSeats({ seats: [least, most] }, typed) {
  const names = typed
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
  const folded = names.map((name) => name.toLowerCase());
  const twice = names.find((_, n) => folded.indexOf(folded[n]) < n);
  if (twice) throw new Error(`Two seats are called ${twice}. Give each its own name.`);
  if (names.length < least || names.length > most)
    throw new Error(`Name ${least} to ${most} seats, with commas between them.`);
  return names;
}

async function create(me, title, values) {
  const opponent = { bot: BOT, player: values.opponent?.trim(), link: null }[values.against];
  const sides = title.seats ? namedSeats(title, values.seats) : title.sides;
  const own = title.seats ? sides[0] : values.side;
  const named = sides.find((side) => side !== own);
  if ("signed" in values) refuseIfKeyless(me);
  const game = await post("/v1/games", {
    ...termsOf(title, values),
    seats: Object.fromEntries(
      sides.map((side) => [side, side === own ? me : side === named ? opponent : null]),
    ),
    judge: values.judge.trim() || null,
    public: "public" in values,
  });
  // If this fails the game exists all the same, and its page offers the seat.
  await join(game, me, own).catch(() => {});
  location.assign(`/games/${game.id}`);
}

function seatField(title) {
  if (title.seats)
    return field(
      "Seats, in order of play; yours first",
      h("input", { name: "seats", required: true, value: title.sides.join(", ") }),
    );
  const sides = title.sides.map((side) => [side, capital(sideName(title, side))]);
  return field("Your side", select({ name: "side" }, sides));
}

function fields(title) {
  const against = select({ name: "against" }, OPPONENTS.slice(title.map ? 0 : 1));
  const name = field("Their name", h("input", { name: "opponent", required: true }));
  const own = linkedComponents(title);
  return [
    seatField(title),
    field("Against", against),
    dependent(against, (way) => way === "player", name),
    scenarioFields(title),
    own && componentsField(title),
    // The bot has no key.
    dependent(against, (way) => way !== "bot", signedField()),
    witnessField(),
    fold(
      "Clock, judge and options",
      clockFields(),
      bidFields(),
      field("Judge", h("input", { name: "judge", placeholder: "Nobody" })),
      tick("public", "Anyone may watch"),
      title.map && !own && componentsField(title),
      optionFields(title),
    ),
  ];
}

export function newGame(me, titles) {
  const terms = h("div");
  return form(
    (values) => create(me, titles[values.title], values),
    field(
      "Title",
      titleSelect(titles, (title) => fill(terms, fields(title))),
    ),
    terms,
    submit("Start the game"),
  );
}
