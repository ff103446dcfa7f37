// The form that creates a tournament.

import { signIn } from "../account.js";
import { post } from "../api.js";
import {
  button,
  dialog,
  field,
  fill,
  fold,
  form,
  h,
  quiet,
  section,
  select,
  submit,
  tick,
} from "../dom.js";
import { draft } from "../drafts.js";
import {
  bidFields,
  clockFields,
  componentsField,
  dependent,
  optionFields,
  scenarioFields,
  signedField,
  termsOf,
  titleSelect,
  witnessField,
} from "../terms.js";
import { FORMATS, capital, sideName } from "../words.js";
import {
  chosen,
  nameInput,
  numberInput,
  numberOrNull,
  repeated,
  scenarioControl,
  textOrNull,
  valuesOf,
} from "./controls.js";
import { retriable } from "./session.js";
import { safeguards, termsList } from "./terms.js";
import { TIE_BREAKS } from "./words.js";

const MOST = 128;
const POINTS = {
  win: ["A win", "1"],
  draw: ["A draw", "Halfway"],
  loss: ["A loss", "0"],
  bye: ["A Swiss bye", "As a win"],
  skip: ["A skipped round", "0"],
};

const byPoints = (format) => !format.endsWith("elimination");
const points = (name, more) => numberInput(name, -1000, 1000, { step: 0.5, ...more });

function titleFields(title) {
  const side = (name, n) =>
    field(`Side ${n + 1}`, nameInput("sides", { required: true, value: name }));
  return [
    title.seats && h("div.row.tight", {}, title.sides.slice(0, 2).map(side)),
    title.map
      ? scenarioFields(title)
      : field("Scenario", scenarioControl(title, "scenario", "None")),
    repeated("Other scenarios for the first rounds, in order", "Add a round's scenario", () =>
      field("That round's scenario", scenarioControl(title, "scenarios")),
    ),
    title.map && fold("Options and components", optionFields(title), componentsField(title)),
  ];
}

/** A side is given by its number, since its name may yet be changed. */
function drawField(title) {
  const side = (name, n) => [n, title.seats ? `Side ${n + 1}` : capital(sideName(title, name))];
  const takers = [
    ["", "Nobody; in a knock-out, the higher seed"],
    ...title.sides.slice(0, 2).map(side),
    ["higher-seed", "The higher seed"],
    ["lower-seed", "The lower seed"],
  ];
  return field("A draw goes to", select({ name: "draws_to" }, takers));
}

function formatFields(format) {
  const only = (wanted, ...fields) => dependent(format, wanted, fields);
  return [
    field("Format", format),
    only(
      (each) => each === "swiss",
      field("Rounds", numberInput("rounds", 1, MOST, { placeholder: "As many as a knock-out" })),
      field(
        "Rounds that a player may skip",
        numberInput("skips", 0, MOST, { placeholder: "None" }),
      ),
    ),
    only(
      byPoints,
      field(
        "Players in a play-off",
        numberInput("playoff", 2, MOST, { placeholder: "No play-off" }),
      ),
      field("A stand-in for every bye", nameInput("stand_in", { placeholder: "Nobody" })),
    ),
    only((each) => each !== "double-elimination", tick("third_place", "A match for third place")),
    tick("mirror", "Each match is two games, with the sides swapped"),
    field("Days for each round", numberInput("round_days", 1, 3650, { value: 60, required: true })),
  ];
}

function scoringFields() {
  const row = ([name, [label, placeholder]]) => field(label, points(name, { placeholder }));
  const level = () => [
    field("Level", nameInput("level", { required: true })),
    field("Winner", points("won", { required: true })),
    field("Loser", points("lost", { required: true })),
  ];
  const tieBreak = (value = "wins") =>
    field("Tie-break", chosen(select({ name: "tie_breaks" }, Object.entries(TIE_BREAKS)), value));
  return fold(
    "Points and tie-breaks",
    h("div.points", {}, Object.entries(POINTS).map(row)),
    repeated("Levels of victory, with their points", "Add a level", level),
    repeated(
      "Tie-breaks, in order",
      "Add a tie-break",
      tieBreak,
      Object.keys(TIE_BREAKS).slice(0, 3),
    ),
  );
}

function biddingFields() {
  const shared = h("div", {}, bidFields());
  const only = (method, control) =>
    dependent(shared.querySelector("[name=bids]"), (each) => each === method, control);
  const seeds = [
    ["lower-seed", "The lower seed"],
    ["higher-seed", "The higher seed"],
  ];
  return [
    shared,
    only("open", field("The first to bid", select({ name: "first" }, seeds))),
    only("sealed", field("Ties before a die decides", numberInput("ties", 1, 10, { value: 3 }))),
  ];
}

const entryFields = () => [
  tick("invited", "Only by invitation"),
  tick("private", "Only its members may read it"),
  field(
    "Seed the unrated at this rating",
    numberInput("unrated", 0, 9999, { placeholder: "Last" }),
  ),
  repeated("Assistants, who judge and can act for you", "Add an assistant", () =>
    field("An assistant's name", nameInput("assistants", { required: true })),
  ),
  quiet("If you will play too, you need an assistant to judge your games."),
];

/** The request holds points by name, so only here can a name be seen to come twice. */
function pointsOf(values) {
  const pair = (n) => ["won", "lost"].map((name) => Number(values.all(name)[n]));
  const rows = [
    ...Object.keys(POINTS).flatMap((name) => (values[name] ? [[name, Number(values[name])]] : [])),
    ...values.all("level").map((name, n) => [name, pair(n)]),
  ];
  const table = Object.fromEntries(rows);
  if (Object.keys(table).length < rows.length) throw new Error("Give each level its own name.");
  return table;
}

function requestOf(title, values) {
  const shared = termsOf(title, values);
  const sides = title.seats ? values.all("sides") : title.sides;
  return {
    ...shared,
    name: values.name.trim(),
    about: values.about.replaceAll("\r\n", "\n"),
    sides,
    scenario: textOrNull(values.scenario),
    scenarios: values.all("scenarios").filter(Boolean),
    format: values.format,
    rounds: numberOrNull(values.rounds),
    skips: Number(values.skips ?? 0),
    playoff: numberOrNull(values.playoff),
    stand_in: textOrNull(values.stand_in),
    third_place: "third_place" in values,
    mirror: "mirror" in values,
    round_days: Number(values.round_days),
    draws_to: sides[values.draws_to] ?? (values.draws_to || null),
    points: pointsOf(values),
    tie_breaks: values.all("tie_breaks"),
    bids: shared.bids && {
      ...shared.bids,
      first: values.first,
      ties: Number(values.ties) || undefined,
    },
    open: !("invited" in values),
    public: !("private" in values),
    unrated: numberOrNull(values.unrated),
    assistants: values.all("assistants"),
  };
}

function creationForm({ me, titles }) {
  const about = draft({ id: "tournament", me }, "about", {
    rows: 4,
    maxlength: 10_000,
    required: false,
  });
  const [ofTitle, draws, send] = [h("div"), h("div"), retriable()];
  const format = select({ name: "format" }, Object.entries(FORMATS));
  function retitle(title) {
    fill(ofTitle, titleFields(title));
    fill(draws, drawField(title));
  }
  async function review(values) {
    const title = titles[values.title];
    const request = requestOf(title, valuesOf(element));
    const view = await post("/v1/tournaments?preview=true", request);
    async function create() {
      const { id } = await send("/v1/tournaments", request);
      about.set("");
      location.assign(`/tournaments/${id}`);
      await new Promise(() => {}); // The button stays busy until the page has gone.
    }
    dialog(
      view.name,
      termsList(view, title),
      safeguards(view),
      h("p.effect", {}, "These terms are logged, and cannot be changed afterwards."),
      button("Create the tournament", create, "primary"),
    );
  }
  const left = [
    section(
      "The event",
      field("Its name", nameInput("name", { required: true, maxlength: 100 })),
      field("Title", titleSelect(titles, retitle)),
      ofTitle,
      field("Your own rules of the event, if any", about),
    ),
    section("Players", entryFields()),
  ];
  const right = [
    section("Rounds", formatFields(format), draws, scoringFields()),
    section("Every game", clockFields(), biddingFields(), signedField(), witnessField()),
  ];
  const columns = h("div.pair", {}, h("div", {}, left), h("div", {}, right));
  const element = form(review, columns, h("div.row", {}, submit("Review the terms")));
  const reveal = ({ target }) => target.closest("details")?.setAttribute("open", "");
  element.addEventListener("invalid", reveal, { capture: true });
  return element;
}

export function creationPage(page, visit) {
  document.title = "A new tournament · hexlog";
  const content = visit.me
    ? creationForm(visit)
    : [h("p", {}, "To direct a tournament, register or sign in."), signIn()];
  fill(page, h("div.sheet", {}, h("h1", {}, "A new tournament"), content));
}
