// The director and the assistants.

import { get } from "../api.js";
import { button, h, list, quiet, section } from "../dom.js";
import { counted } from "../words.js";
import { ask, buttonFor, ordering, playerField, reasonsField } from "./controls.js";
import { orderAndSign } from "./signing.js";

const appoint = (session) =>
  ask(session, "Appoint an assistant", {
    fields: playerField("Their name, as registered"),
    effect: () =>
      "They can do all that you can, but choose the staff. Unless they have entered, they read the secrets of the games that they judge.",
    label: "Appoint them",
    send: ordering(
      session,
      ({ player }) => ({ type: "appoint", player: player.trim() }),
      "The assistant is appointed.",
    ),
  });

const gamesOf = ({ running }, judge) => running.filter((game) => game.judge === judge).length;

function dismiss(session, player) {
  const fate = session.view.signed
    ? "They keep those until they appoint another judge, on each game's page."
    : "Those go to another of the staff.";
  const effect = () => {
    const count = gamesOf(session, player);
    const games = count ? ` They judge ${counted(count, "running game")}. ${fate}` : "";
    return `${player} leaves the staff.${games}`;
  };
  ask(session, `Dismiss ${player}`, {
    effect,
    label: "Dismiss them",
    send: ordering(session, () => ({ type: "dismiss", player }), `${player} is dismissed.`),
  });
}

function handOver(session) {
  async function send({ player: typed, reasons }) {
    const player = typed.trim();
    const successors = [player, ...session.view.assistants].map((name) => name.toLowerCase());
    async function appointment({ created }, { player: judge }) {
      if (!successors.includes(`${judge}`.toLowerCase()))
        throw new Error(`The service names ${judge} as its judge, who is not of the staff.`);
      const key = created.signed
        ? (await get(`/v1/players/${encodeURIComponent(judge)}`)).key
        : null;
      return {
        type: "appoint-judge",
        player: judge,
        key,
        reasons: `${player} directs the tournament.`,
      };
    }
    await orderAndSign(session, { type: "hand-over", player, reasons }, appointment);
    return `${session.view.director} is the director.`;
  }
  const effect = () => {
    const count = gamesOf(session, session.me);
    const lines = [
      "They direct from now on, and you leave the staff. Only they can bring you back.",
      count && `Another of the staff takes the ${counted(count, "running game")} that you judge.`,
      !session.view.public && !session.entrant(session.me) && "You can no longer read this page.",
    ];
    return list(lines.filter(Boolean));
  };
  ask(session, "Hand the tournament over", {
    fields: [playerField("The new director's name, as registered"), reasonsField(false)],
    effect,
    label: "Hand it over",
    send,
  });
}

export function staffCard(session) {
  if (!session.isStaff) return null;
  const { director } = session.view;
  const directs = session.me === director;
  const row = (name) =>
    h(
      "li",
      {},
      h("div", {}, name, quiet(name === director ? "Director" : "Assistant")),
      directs && name !== director && buttonFor(name, "Dismiss", () => dismiss(session, name)),
    );
  return section(
    "Staff",
    h("ul.items.managed", {}, session.staff.map(row)),
    directs &&
      h(
        "div.row",
        {},
        button("Appoint an assistant", () => appoint(session)),
        button("Hand over", () => handOver(session)),
      ),
  );
}
