import { get, post } from "./api.js";
import { eventually, field, fill, fold, form, h, quiet, select, submit } from "./dom.js";
import { join, refuseIfKeyless } from "./game/joining.js";
import { capital, sideName, spaced } from "./words.js";

export const BOT = "@bot";
const CLOCKS = [
  ["", "No clock"],
  ...[1, 3, 7, 14].map((days) => [`${days}d`, `${days} day${days > 1 ? "s" : ""} to answer`]),
];
const BIDS = [
  ["", "None"],
  ["open", "Open and rising"],
  ["sealed", "Sealed"],
];

async function create(me, title, values) {
  const opponent = { bot: BOT, player: values.opponent?.trim(), link: null }[values.against];
  const sides = title.seats
    ? values.seats
        .split(",")
        .map((each) => each.trim())
        .filter(Boolean)
    : title.sides;
  const own = title.seats ? sides[0] : values.side;
  const named = sides.find((side) => side !== own);
  if ("signed" in values) refuseIfKeyless(me);
  const game = await post("/v1/games", {
    title: title.id,
    seats: Object.fromEntries(
      sides.map((side) => [side, side === own ? me : side === named ? opponent : null]),
    ),
    scenario: values.scenario,
    components: values.components?.trim() || undefined,
    options: Object.fromEntries(
      Object.keys(title.options).map((name) => [name, JSON.parse(values[`option-${name}`])]),
    ),
    judge: values.judge.trim() || null,
    public: "public" in values,
    clock: values.answer ? { answer: values.answer } : null,
    signed: "signed" in values,
    witness: values.witness || undefined,
    bids: values.bids ? { method: values.bids } : undefined,
  });
  // If this fails the game exists all the same, and its page offers the seat.
  await join(game, me, own).catch(() => {});
  location.assign(`/games/${game.id}`);
}

/** The bot has no key, so `against` decides whether the game can be signed. */
function safeguards(against) {
  const signed = h("input", { name: "signed", type: "checkbox" });
  const signing = h(
    "div",
    {},
    h("label.check", {}, signed, "Every order must be signed"),
    quiet("Then an order that the host forges makes the record unsound."),
  );
  const follow = () => (signing.hidden = signed.disabled = against.value === "bot");
  against.addEventListener("change", follow);
  follow();
  const witnessing = get("/v1/witnesses").then(({ witnesses }) =>
    witnesses.length
      ? [
          field("Witness to the dice", select({ name: "witness" }, [["", "None"], ...witnesses])),
          quiet("With one, the host alone cannot foresee or choose a roll unnoticed."),
        ]
      : quiet("This host lists no witness to its dice, so it can foresee rolls."),
  );
  return [signing, eventually(witnessing)];
}

/** The map editor links here with a title, and the digest of a set for it. */
const linked = new URLSearchParams(location.search);

function termsOf(title) {
  const own = title.id === linked.get("title") && linked.get("components");
  const components = field(
    "The digest of your own map and counters",
    h("input", { name: "components", value: own, placeholder: "None: use the stand-ins" }),
  );
  const ways = [
    ["bot", "The bot"],
    ["player", "A player, by name"],
    ["link", "Whoever gets my invitation link"],
  ];
  const name = h("input", { name: "opponent", required: true });
  const opponent = field("Their name", name);
  const against = select(
    { name: "against", onchange: () => reveal() },
    ways.slice(title.map ? 0 : 1),
  );
  const reveal = () => (opponent.hidden = name.disabled = against.value !== "player");
  reveal();
  const scenarios = Object.keys(title.scenarios).map((id) => [id, spaced(id)]);
  const about = quiet(title.scenarios[scenarios[0][0]]);
  const scenario = select(
    { name: "scenario", onchange: () => fill(about, title.scenarios[scenario.value]) },
    scenarios,
  );
  const options = Object.entries(title.options).map(([id, option]) => [
    field(
      spaced(id),
      select(
        { name: `option-${id}` },
        option.values.map((value) => [JSON.stringify(value), String(value)]),
      ),
    ),
    quiet(option.about),
  ]);
  return [
    title.seats
      ? field(
          "Seats, in order of play; yours first",
          h("input", { name: "seats", required: true, value: title.sides.join(", ") }),
        )
      : field(
          "Your side",
          select(
            { name: "side" },
            title.sides.map((side) => [side, capital(sideName(title, side))]),
          ),
        ),
    field("Against", against),
    opponent,
    field("Scenario", scenario),
    about,
    own && components,
    safeguards(against),
    fold(
      "Clock, judge and options",
      field("Clock", select({ name: "answer" }, CLOCKS)),
      field("Bids for sides", select({ name: "bids" }, BIDS)),
      field("Judge", h("input", { name: "judge", placeholder: "Nobody" })),
      h("label.check", {}, h("input", { name: "public", type: "checkbox" }), "Anyone may watch"),
      title.map && !own && components,
      options,
    ),
  ];
}

export function newGame(me, titles) {
  // A newcomer is offered the shortest list of options first.
  const weight = (title) => (title.map ? Object.keys(title.options).length : Infinity);
  const offered = Object.values(titles).sort((a, b) => weight(a) - weight(b));
  const first = offered.find((title) => title.id === linked.get("title")) ?? offered[0];
  const terms = h("div", {}, termsOf(first));
  const choice = select(
    { name: "title", onchange: () => fill(terms, termsOf(titles[choice.value])) },
    offered.map((title) => [title.id, title.map ? title.name : `${title.name}: any other game`]),
  );
  choice.value = first.id;
  return form(
    (values) => create(me, titles[values.title], values),
    field("Title", choice),
    terms,
    submit("Start the game"),
  );
}
