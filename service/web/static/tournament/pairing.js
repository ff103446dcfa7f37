// Starting a round, pairing it again, and moving its deadline.

import { field, fold, h, list, quiet, select } from "../dom.js";
import { counted, when } from "../words.js";
import { ask, ordering, reasonsField, repeated, scenarioControl, textOrNull } from "./controls.js";
import { orderAndSign, voiding } from "./signing.js";
import { BRACKETS, seating } from "./words.js";

const deadlineField = (label, required) => [
  field(label, h("input", { name: "deadline", type: "date", required })),
  quiet("A deadline lasts to the end of its day in UTC."),
];

function handFields({ view }) {
  const names = view.entrants.filter((each) => !each.withdrawn).map((each) => each.player);
  const player = (label, name) => field(label, select({ name }, [["", "Choose"], ...names]));
  return [
    repeated(null, "Pair two players", () => [player("Player", "one"), player("Against", "other")]),
    repeated(null, "Give a bye", () => player("A bye for", "bye")),
    repeated(null, "Fill a bye with a stand-in", () => player("Stand-in", "stand_in")),
    quiet("The format pairs the rest."),
  ];
}

const commandOf = (type, values) => ({
  type,
  deadline: values.deadline || null,
  scenario: textOrNull(values.scenario),
  pairs: values
    .all("one")
    .map((one, n) => [one, values.all("other")[n]])
    .filter((pair) => pair.every(Boolean)),
  byes: values.all("bye").filter(Boolean),
  stand_ins: values.all("stand_in").filter(Boolean),
  reasons: values.reasons,
});

function matchLine(title, { players, games, stand_in: standIn, bracket }) {
  const place = bracket && bracket !== "main" ? `${BRACKETS[bracket]}: ` : "";
  if (!games.length) return `${place}${players[0]} has a bye`;
  const mirror = games.length > 1;
  const sides = mirror
    ? `${players.join(" against ")}, with each side`
    : seating(title, games[0], players);
  return `${place}${sides}${standIn ? `; ${standIn} stands in` : ""}`;
}

async function pairings(session, command) {
  const { view, title } = session;
  const next = await session.preview(command);
  const round = next.rounds.at(-1);
  const games = round.matches.flatMap((match) => match.games);
  const kept = games.filter(({ id }) => session.game(id));
  const before = session.games.filter((game) => game.round === round.number);
  const lapsed = view.invitations.filter(
    ({ name }) => !next.invitations.some((each) => each.name === name),
  );
  const due = new Date(round.deadline).toLocaleDateString(undefined, {
    dateStyle: "medium",
    timeZone: "UTC",
  });
  return [
    h("h3", {}, `Round ${round.number}, due ${due}`),
    list(
      round.matches.filter((match) => match.players.length).map((match) => matchLine(title, match)),
    ),
    h(
      "p",
      {},
      round.skipping.length > 0 && `Skipped by ${round.skipping.join(", ")}. `,
      before.length > kept.length && `This voids ${counted(before.length - kept.length, "game")}. `,
      `It creates ${counted(games.length - kept.length, "game")}, and tells the players. `,
      !view.round && "Entries close, and the seeds are fixed. ",
      lapsed.length > 0 &&
        `These invitations lapse: ${lapsed.map((each) => each.name).join(", ")}. `,
      "Once a game has begun, the round cannot be paired again.",
    ),
  ];
}

/** `type` is start-round or re-pair. */
export function pair(session, type) {
  const again = type === "re-pair";
  async function send(values) {
    await orderAndSign(session, commandOf(type, values), voiding);
    return `Round ${session.view.round} ${again ? "is paired again" : "has begun"}.`;
  }
  ask(session, again ? "Pair the round again" : "The next round", {
    fields: [
      again && reasonsField(false),
      fold("Pair by hand", handFields(session)),
      fold(
        "Deadline and scenario",
        deadlineField("Deadline, if not the usual", false),
        field("Scenario", scenarioControl(session.title, "scenario", "As the terms say")),
      ),
    ],
    effect: (values) => pairings(session, commandOf(type, values)),
    label: again ? "Pair it again" : "Start it",
    send,
  });
}

export const extend = (session) =>
  ask(session, "Move the deadline", {
    fields: deadlineField("The new deadline", true),
    effect: () => `Round ${session.view.round} is now due ${when(session.view.deadline)}.`,
    label: "Move it",
    send: ordering(
      session,
      ({ deadline }) => ({ type: "extend", deadline }),
      "The deadline is moved.",
    ),
  });
