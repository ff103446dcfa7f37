// The games as their judges see them: how far they are, and awarding and classifying them.

import { get } from "../api.js";
import { eventually, field, h, list, quiet, select } from "../dom.js";
import { dependent } from "../terms.js";
import { span } from "../words.js";
import {
  ask,
  buttonFor,
  chosen,
  menu,
  ordering,
  reasonsField,
  returningDialog,
} from "./controls.js";
import { VOID, sendSigned, sideOf, voiding } from "./signing.js";
import { result, seating } from "./words.js";

const CAUSES = [
  ["adjudicated", "Adjudicated"],
  ["no-show", "The loser never joined"],
  ["timed-out", "The loser ran out of time"],
  ["conceded", "The loser conceded"],
  ["withdrawn", "The loser left the event"],
];
const DOUBLE_FORFEIT = ["double-forfeit", "Both lose: a double forfeit"];

const levels = ({ points }) => Object.keys(points).filter((name) => Array.isArray(points[name]));
const matchName = (game) => game.players.join(" against ");

function levelField(view, value) {
  const named = (name) => [name, `${name} (${view.points[name].join(" and ")} points)`];
  const control = select({ name: "level" }, [["", "None"], ...levels(view).map(named)]);
  return levels(view).length > 0 && field("Level of victory", chosen(control, value));
}

function progress({ seats, stage, waiting_for: awaited, measure, scores, time_used: used }) {
  const line = ([side, player]) =>
    `${player}: ${span(used[side] ?? 0)} used` +
    (side in scores ? `; ${measure ?? "score"} ${scores[side]}` : "") +
    (awaited.includes(side) ? "; the game waits for them" : "");
  return [quiet(stage), list(Object.entries(seats).map(line))];
}

const unfinished = async ({ path }) => (await get(`${path}/unfinished`)).games;

export function showProgress(session) {
  const told = (game) => [
    h("h3", {}, h("a", { href: `/games/${game.id}` }, Object.values(game.seats).join(" against "))),
    progress(game),
  ];
  const all = (games) => (games.length ? games.map(told) : quiet("Every game has ended."));
  returningDialog("Scores and time used", eventually(unfinished(session).then(all)));
}

/** `make` gives the game's own command, should its judge have to sign it. */
async function sendAward(session, command, make) {
  const { game, level, ending } = command;
  if (!(await session.preview(command)).to_sign.length) return session.order(command);
  await sendSigned(session, game, make);
  return session.order(
    level || ending ? { type: "classify", game, level, ending } : { type: "take-results" },
  );
}

function awardEffect(session, id, { outcome }) {
  const game = session.game(id);
  if (!game) throw new Error("The round has been paired again, and this game is void.");
  const other = { draw: "a draw", "double-forfeit": "a loss for both" }[outcome];
  const given = other ?? `a win for ${game.players[outcome]}`;
  const lines = [
    game.ended && `The result is now this. ${result(game)}.`,
    outcome && (game.ended ? `It becomes ${given}.` : `The game ends at once, as ${given}.`),
    game.round < session.view.round && "The standings change, but not who has been paired since.",
    game.judge !== session.me && `You become its judge, in place of ${game.judge}.`,
    "An award can be amended, but stays in the game's record with your reasons.",
  ];
  return list(lines.filter(Boolean));
}

function award(session, id) {
  const { players, ended } = session.game(id);
  const outcome = select({ name: "outcome", required: true }, [
    ["", "Choose"],
    ...players.map((player, n) => [n, `${player} wins`]),
    ["draw", "A draw"],
    DOUBLE_FORFEIT,
  ]);
  async function send({ outcome, level, ending, reasons }) {
    const winner = players[outcome] ?? null;
    const undone = session.game(id).ending === "double-forfeit" && "adjudicated";
    const why = outcome === "double-forfeit" ? outcome : ending || undone || null;
    await sendAward(
      session,
      { type: "award", game: id, winner, reasons, level: level || null, ending: why },
      (history) => ({ type: "award", winner: winner && sideOf(history, winner), reasons }),
    );
    return `${players.join(" against ")}. ${result(session.game(id))}.`;
  }
  const own = (games) => games.filter((game) => game.id === id).map(progress);
  ask(session, `${ended ? "Amend" : "Award"} ${players.join(" against ")}`, {
    fields: [
      !ended && session.isStaff && eventually(unfinished(session).then(own)),
      field("Result", outcome),
      dependent(
        outcome,
        (value) => value in players,
        field("Why", select({ name: "ending" }, [["", "As the game's record shows"], ...CAUSES])),
        levelField(session.view),
      ),
      reasonsField(true),
    ],
    effect: (values) => awardEffect(session, id, values),
    label: ended ? "Amend the result" : "Award the game",
    send,
  });
}

function classify(session, id) {
  const game = session.game(id);
  const causes = game.winner || game.ending === "double-forfeit" ? CAUSES : CAUSES.slice(0, 1);
  const why = chosen(select({ name: "ending" }, [...causes, DOUBLE_FORFEIT]), game.ending);
  const command = ({ level, ending }) => ({
    type: "classify",
    game: id,
    level: level || null,
    ending: ending && ending !== game.ending ? ending : null,
  });
  ask(session, `Classify ${matchName(game)}`, {
    fields: [
      game.reason === "awarded" && field("Why it was awarded", why),
      game.winner &&
        dependent(why, (value) => value !== "double-forfeit", levelField(session.view, game.level)),
    ],
    effect: () => `${result(session.game(id))}. The standings follow what you choose.`,
    label: "Save",
    send: ordering(session, command, "The result is classified."),
  });
}

function endVoid(session, game) {
  const command = { type: "award", game, winner: null, reasons: VOID };
  ask(session, "End a void game", {
    effect: () => "Its round was paired again. It ends with no winner, and counts for nothing.",
    label: "End it",
    send: () => sendAward(session, command, voiding).then(() => "The void game has ended."),
  });
}

const mayClassify = ({ me, isStaff }, game) =>
  !game.players.includes(me) && (isStaff || game.judge === me);

function gameRow(session, game, leaving = (work) => work) {
  const { view, me, title } = session;
  const [name, may] = [seating(title, game, game.players), mayClassify(session, game)];
  const offer = (label, command) =>
    buttonFor(
      `round ${game.round}, ${name}`,
      label,
      leaving(() => command(session, game.id)),
    );
  const classifiable = game.reason === "awarded" || (game.winner && levels(view).length > 0);
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: `/games/${game.id}` }, name),
      quiet(result(game), game.judge !== me && ` · judged by ${game.judge}`),
      view.to_award.includes(game.id) && h("strong", {}, "A player has left: it needs an award."),
    ),
    may && (!view.signed || game.judge === me) && offer(game.ended ? "Amend" : "Award", award),
    may && classifiable && offer("Classify", classify),
  );
}

const voidRow = (session, id) =>
  h(
    "li",
    {},
    h("div", {}, h("a", { href: `/games/${id}` }, "A void game"), quiet("It still runs.")),
    buttonFor(`void game ${id}`, "End", () => endVoid(session, id)),
  );

/** The staff have every game, and a judge who has left the staff their own. */
export const judged = ({ games, isStaff, me }) =>
  games.filter((game) => isStaff || game.judge === me);

/** The last round's, and any other that runs. */
export function presentGames(session) {
  const { view, isStaff } = session;
  const games = judged(session).filter((game) => game.round === view.round || !game.ended);
  const voided = isStaff ? view.to_award.filter((id) => !session.game(id)) : [];
  return h(
    "ul.items.managed",
    {},
    voided.map((id) => voidRow(session, id)),
    games.map((game) => gameRow(session, game)),
  );
}

export function showEarlierGames(session) {
  const earlier = judged(session).filter((game) => game.round < session.view.round);
  const rounds = [...new Set(earlier.map((game) => game.round))].reverse();
  menu("Earlier results", (leaving) =>
    rounds.map((round) => [
      h("h3", {}, `Round ${round}`),
      h(
        "ul.items.managed",
        {},
        earlier
          .filter((game) => game.round === round)
          .map((game) => gameRow(session, game, leaving)),
      ),
    ]),
  );
}
