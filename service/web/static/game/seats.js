// The players and their clocks, and whatever the table wants of this one: a seat, or an answer.

import { button, h, refill } from "../dom.js";
import { capital, sideName, span, unsettled, when } from "../words.js";
import { invitationLink, termsList } from "./invitation.js";
import { beforeJoining, takeSeat, trustIn } from "./joining.js";

const LOSSES = { resignation: "resigned", timeout: "lost on time" };

/** Why a seat plays no more, if it has left the game or has ended it so. */
function departure({ left, result }, side) {
  if (left.includes(side)) return "has left the game";
  return result?.winner && result.winner !== side && LOSSES[result.reason];
}

function clockOf({ result, time }, side) {
  const { deadline, expired, left } = time[side];
  if (result) return result.winner === side && "won";
  if (expired) return "out of time";
  return deadline ? `until ${when(deadline)}` : left !== null && `${span(left)} left`;
}

function seatLine({ game, title, side: own }, side) {
  const gone = departure(game, side);
  const state = gone || clockOf(game, side);
  return h(
    gone ? "li.gone" : game.waiting_for.includes(side) ? "li.awaited" : "li",
    {},
    h(
      "span.holder",
      {},
      h("strong", {}, unsettled(game) ? "Bidder" : capital(sideName(title, side))),
      ` ${game.seats[side] ?? "a free seat"}${side === own ? " (you)" : ""}`,
    ),
    state && h("span.quiet", {}, ` · ${state}`),
  );
}

const given = ({ title }, { side, points }) =>
  ` ${points}, bid for ${sideName(title, side)} (a house rule)`;

function requests(session) {
  const { game, side, actions } = session;
  const cancellable = game.status === "open" && !game.tournament;
  const order = (label, command, kind) => button(label, () => session.command(command), kind);
  const notice = (words, ...buttons) =>
    h("div.notice", {}, h("p", {}, words), h("div.row", {}, buttons));
  const others = Object.keys(game.time).filter((each) => each !== side && !game.left.includes(each));
  const late = others.some((each) => game.time[each].expired);
  if (game.left.includes(side) && !game.result)
    return notice("You have left this game. The others play on, and you may watch.");
  return [
    actions.to_join.includes(side)
      ? h(
          "div.notice",
          {},
          h(
            "p",
            {},
            game.status === "open"
              ? "A seat is kept for you."
              : "This game has new dice, and its last moves may have been undone. See the log.",
          ),
          game.status === "open" && termsList(game, session.title, side),
          beforeJoining(game, session.me),
          h(
            "div.row",
            {},
            button("Take your seat", () => takeSeat(session, game, side), "primary"),
            cancellable && order("Decline", { type: "cancel" }),
          ),
        )
      : game.status === "open" && [
          trustIn(game),
          side && cancellable && h("div.row", {}, order("Cancel the game", { type: "cancel" })),
        ],
    game.pending &&
      notice("A roll waits for the witness. The order stands, and play goes on when it answers."),
    side &&
      late &&
      !game.result &&
      notice(
        "Your opponent is out of time.",
        !game.time[side].expired && order("Claim the win", { type: "claim" }),
        order("Give a day more", { type: "give-time", hours: 24 }),
      ),
  ];
}

export function seats(session) {
  const panel = h("section.seats", { "aria-label": "Players" });
  session.on("game", () => {
    const { seats, judge, invitations, tournament } = session.game;
    const handicap = session.game.bidding?.handicap;
    refill(
      panel,
      h(
        "ul",
        {},
        Object.keys(seats).map((side) => seatLine(session, side)),
        judge && h("li", {}, h("strong", {}, "Judge"), ` ${judge}`),
        handicap && h("li", {}, h("strong", {}, "Handicap"), given(session, handicap)),
        tournament && h("li", {}, h("a", { href: `/tournaments/${tournament}` }, "Its tournament")),
      ),
      Object.entries(invitations).map((each) => invitationLink(session, each)),
      requests(session),
    );
  });
  return panel;
}
