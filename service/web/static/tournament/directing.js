// What the staff have to do next, and their commands to the event as a whole.

import { get } from "../api.js";
import { button, field, h, section, select } from "../dom.js";
import { draft } from "../drafts.js";
import { counted, when } from "../words.js";
import { judged, presentGames, showEarlierGames, showProgress } from "./awards.js";
import { ask, ordering, reasonsField } from "./controls.js";
import { extend, pair } from "./pairing.js";

function writeUp(session) {
  const text = draft(session, "write-up", { rows: 12, maxlength: 100_000, required: false });
  text.value ||= session.view.write_up;
  const effect = () => {
    const words = session.view.write_up.match(/\S+/g)?.length;
    const replaces = words ? ` It replaces the present one, of ${counted(words, "word")}.` : "";
    return `It goes on this page and into the book, and stays in the tournament's log.${replaces}`;
  };
  async function send() {
    await session.order({ type: "write-up", text: text.value });
    text.set("");
    return "Your account is saved.";
  }
  ask(session, "Write up the event", {
    fields: field("Your account, with a paragraph on each line", text),
    effect,
    label: "Save",
    send,
  });
}

async function setWitness(session) {
  const { witnesses } = await get("/v1/witnesses");
  const offered = [...witnesses, ["", "None"]];
  ask(session, "Change the witness", {
    fields: [
      field("Witness to the dice", select({ name: "witness" }, offered)),
      reasonsField(true),
    ],
    effect: ({ witness }) =>
      (witness
        ? `${witness} witnesses the games of later rounds.`
        : "The games of later rounds have no witness, so the host can foresee their rolls.") +
      " Running games keep theirs. The book tells of the change.",
    label: "Change it",
    send: ordering(
      session,
      ({ witness, reasons }) => ({ type: "set-witness", witness: witness || null, reasons }),
      "The witness is changed.",
    ),
  });
}

const close = (session) =>
  ask(session, "End the tournament early", {
    fields: reasonsField(true),
    effect: () =>
      session.view.round
        ? `The event ends after round ${session.view.round}, with the standings as they are. It cannot be opened again.`
        : "The event ends with no game played. It cannot be opened again.",
    label: "End it for good",
    send: ordering(session, ({ reasons }) => ({ type: "close", reasons }), "The event is over."),
  });

const playing = (view) => view.entrants.filter((each) => !each.withdrawn && !each.stand_in).length;

function prompt({ view, over, running }) {
  if (over)
    return view.write_up ? "The event is over." : "The event is over. Write it up for the book.";
  if (!view.round)
    return playing(view) < 2
      ? "The first round needs two players who have entered."
      : `${playing(view)} players have entered. Pair the first round when the field is complete.`;
  if (!running.length) return `Round ${view.round} is complete.`;
  const games = counted(running.length, "game");
  return view.rounds.at(-1).overdue
    ? `Round ${view.round} is past its deadline, with ${games} unfinished. Award, or move the deadline.`
    : `Round ${view.round} has ${games} to finish, by ${when(view.deadline)}.`;
}

/** The service alone knows whether a running game has begun, and says so in the preview. */
const mayPairAgain = ({ games, view }) =>
  games
    .filter((game) => game.round === view.round && game.ended)
    .every((game) => !game.begun && ["withdrawn", "double-forfeit"].includes(game.ending));

export function directingCard(session) {
  const { view, over, running, isStaff } = session;
  const offer = (label, command, kind) => button(label, () => command(session), kind);
  const earlier =
    judged(session).some((game) => game.round < view.round) &&
    offer("Earlier results", showEarlierGames);
  if (!isStaff)
    return (
      judged(session).length > 0 && section("Games that you judge", presentGames(session), earlier)
    );
  const between = !over && !running.length;
  return section(
    "Directing",
    h("p", {}, h("strong", {}, prompt(session))),
    between &&
      playing(view) > 1 &&
      h(
        "div.row",
        {},
        button("Pair the next round", () => pair(session, "start-round"), "primary"),
      ),
    presentGames(session),
    h(
      "div.row",
      {},
      running.length > 0 && [
        offer("Scores and time used", showProgress),
        offer("Move the deadline", extend),
      ],
      view.round > 0 &&
        !over &&
        mayPairAgain(session) &&
        button("Pair the round again", () => pair(session, "re-pair")),
      earlier,
      offer("Write up", writeUp, over && !view.write_up ? "primary" : "plain"),
      !over && offer("Change the witness", setWitness),
      between && offer("End early", close),
    ),
  );
}
