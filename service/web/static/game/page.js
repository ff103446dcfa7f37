import { button, fill, h, problem } from "../dom.js";
import { unsettled } from "../words.js";
import { board } from "./board.js";
import { clocks } from "./clocks.js";
import { explainFromAddress } from "./explanation.js";
import { aidButton, downloads } from "./files.js";
import { invitationInLink, invitationSheet } from "./invitation.js";
import { judging } from "./judging.js";
import { latest } from "./latest.js";
import { log } from "./log.js";
import { play } from "./play.js";
import { seats } from "./seats.js";
import { requests } from "./requests.js";
import { Session } from "./session.js";
import { situation } from "./situation.js";
import { timeline } from "./timeline.js";
import { alarms, keysAndWitness } from "./trust.js";
import { journalForms } from "./journal.js";
import { notes } from "./notes.js";
import { standingOrders } from "./standing.js";
import { takeBacks } from "./take-backs.js";
import { textOrders } from "./text-orders.js";
import { watch } from "./watching.js";

function troubles(session) {
  const banner = h("div.trouble");
  session.on("problem", () =>
    fill(
      banner,
      session.problem && [
        problem(session.problem),
        button("Dismiss", () => session.trouble(null), "link"),
      ],
    ),
  );
  session.on("game", () => session.trouble(null));
  return banner;
}

export async function gamePage(page, { id, me, titles }) {
  const session = new Session(id, me, titles);
  const invitation = invitationInLink();
  try {
    await session.refresh();
  } catch (error) {
    if (!invitation || ![401, 403].includes(error.status)) throw error;
  }
  if (invitation && !(session.game && (session.side || session.game.seats[invitation.side]))) {
    return fill(page, await invitationSheet(session, invitation));
  }
  const { title, side } = session;
  const bidding = unsettled(session.game);
  const playing =
    side &&
    h(
      "div",
      {},
      !title.map && !bidding && journalForms(session),
      takeBacks(session),
      textOrders(session),
      title.map && !bidding && standingOrders(session),
    );
  const words = log(session);
  const desk = h(
    "div.desk",
    {},
    h("header", {}, h("h1", {}, title.name), aidButton(title)),
    alarms(session),
    seats(session),
    requests(session),
    play(session),
    playing,
    (side || (me && me === session.game.judge)) && notes(session),
    clocks(session),
    keysAndWitness(session),
    judging(session),
    downloads(session),
  );
  const stage = h(
    "div.stage",
    {},
    troubles(session),
    situation(session),
    title.map ? [await board(session), latest(session)] : words,
    timeline(session),
  );
  fill(page, h(title.map ? "div.game" : "div.game.journal", {}, stage, desk, title.map && words));
  const { judge } = session.game;
  session.on("game", () => {
    // A ruling can change who sits or judges, and with that the forms and what may be seen.
    if (session.side !== side || session.game.judge !== judge) return location.reload();
    if (unsettled(session.game) !== bidding) return location.reload();
    if (playing) playing.hidden = !session.playing;
    document.title = `${session.game.waiting_for.includes(side) ? "Your move · " : ""}${title.name} · hexlog`;
  });
  session.announce("game", "scene", "selection", "checked");
  explainFromAddress(session);
  watch(session);
}
