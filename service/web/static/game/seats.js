// The players and their clocks, and whatever the table wants of this one: a seat, or an answer.

import { signIn } from "../account.js";
import { post } from "../api.js";
import { button, field, fill, h } from "../dom.js";
import { capital, sideName, span, unsettled, when } from "../words.js";
import { beforeJoining, join, trustIn } from "./joining.js";

async function takeSeat({ checker, me }, game, side, invitation) {
  checker.refuseIfStopped();
  await join(game, me, side, invitation);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** The code is in the fragment, which a browser never sends. */
export function invitationInLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return fragment.has("invitation")
    ? { side: fragment.get("side"), code: fragment.get("invitation") }
    : null;
}

export async function invitationSheet(session, { side, code }) {
  const { me, path } = session;
  const game = me && (await post(`${path}/invitation`, { side, invitation: code }));
  const accept = () => takeSeat(session, game, side, code);
  return h(
    "div.sheet",
    {},
    h("h1", {}, "You are invited to a game"),
    h("p.lead", {}, `The seat of ${side} is kept for whoever has this link.`),
    game?.bids && h("p", {}, "The players then bid for sides, so you may play the other."),
    me ? [beforeJoining(game, me), button("Take the seat", accept, "primary")] : signIn(),
  );
}

function seatLine(session, side) {
  const { seats, time, waiting_for: waited } = session.game;
  const { deadline, expired, left } = time[side];
  const clock = expired
    ? "out of time"
    : deadline
      ? `until ${when(deadline)}`
      : left !== null && `${span(left)} left`;
  return h(
    waited.includes(side) ? "li.awaited" : "li",
    {},
    h("strong", {}, unsettled(session.game) ? "Bidder" : capital(sideName(session.title, side))),
    ` ${seats[side] ?? "a free seat"}${side === session.side ? " (you)" : ""}`,
    clock && h("span.quiet", {}, ` · ${clock}`),
  );
}

const given = ({ title }, { side, points }) =>
  ` ${points}, bid for ${sideName(title, side)} (a house rule)`;

function invitationLink(session, [side, invitation]) {
  const value = `${location.origin}${location.pathname}#${new URLSearchParams({ side, invitation })}`;
  const link = h("input", { value, readonly: true, onfocus: () => link.select() });
  const part = session.game.bids ? "bid against you" : `play ${sideName(session.title, side)}`;
  return h(
    "div.notice",
    {},
    field(`Send this link to whoever will ${part}`, link),
  );
}

function requests(session) {
  const { game, side, actions } = session;
  const cancellable = game.status === "open" && !game.tournament;
  const order = (label, command, kind) => button(label, () => session.command(command), kind);
  const notice = (words, ...buttons) =>
    h("div.notice", {}, h("p", {}, words), h("div.row", {}, buttons));
  const offer = game.take_back;
  const late = Object.keys(game.time).some((each) => each !== side && game.time[each].expired);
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
    offer?.waiting_for.includes(side) &&
      notice(
        `${game.seats[offer.side]} asks to take back all play from entry ${offer.seq}.`,
        order("Accept", { type: "accept-take-back", seq: offer.seq }, "primary"),
        order("Decline", { type: "decline-take-back" }),
      ),
    side &&
      offer?.side === side &&
      notice(
        "You have asked for a take-back.",
        order("Call it off", { type: "decline-take-back" }),
      ),
    side &&
      late &&
      !game.result &&
      notice(
        "Your opponent is out of time.",
        order("Claim the win", { type: "claim" }),
        order("Give a day more", { type: "give-time", hours: 24 }),
      ),
  ];
}

export function seats(session) {
  const panel = h("section.seats", { "aria-label": "Players" });
  session.on("game", () => {
    const { seats, judge, invitations, tournament } = session.game;
    const handicap = session.game.bidding?.handicap;
    fill(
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
