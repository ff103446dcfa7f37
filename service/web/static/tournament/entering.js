// An entrant's side of a tournament: entering it, their games, and their own commands.

import { signIn } from "../account.js";
import { button, fold, form, h, quiet, section, submit } from "../dom.js";
import { sideName, when } from "../words.js";
import {
  areaIdField,
  ask,
  numberOrNull,
  ordering,
  ratingField,
  sideField,
  textOrNull,
} from "./controls.js";
import { skipButtons, withdraw } from "./entrants.js";

/** Bids and mirror matches leave a preference nothing to decide. */
const takesPreference = ({ bids, mirror }) => !bids && !mirror;

/** `terms` is the tournament's view or, for an outsider, what their invitation tells of it. */
export function entryCard(session, terms, invitation) {
  const { by, rating, stand_in: standIn, code } = invitation ?? {};
  const part = standIn ? "stand in, as an opponent who cannot advance" : "play";
  const invited = invitation && h("p", {}, `${by} invites ${invitation.to ?? "you"} to ${part}.`);
  if (!session.me) return [invited, h("p", {}, "To enter, register or sign in."), signIn()];
  async function enter(values) {
    await session.order({
      type: "enter",
      invitation: code,
      rating: numberOrNull(values.rating),
      area_id: textOrNull(values.area_id),
      prefers: values.side || null,
    });
    history.replaceState(null, "", location.pathname);
    session.say("You have entered. Your games will be listed here.");
  }
  const named = terms.invitations?.some((each) => each.player === session.me);
  const aside = !invitation && session.isStaff;
  return (aside ? fold : section)(
    aside ? "Play in it yourself" : "Enter",
    invited,
    form(
      enter,
      rating == null
        ? ratingField("Your rating, if you have one")
        : quiet(`You are seeded at the rating ${rating}.`),
      areaIdField("Your AREA id, if you have one"),
      takesPreference(terms) && sideField(session.titles[terms.title], terms.sides),
      h(
        "div.row",
        {},
        submit(invitation ? "Accept the invitation" : "Enter"),
        named && button("Decline", () => decline(session)),
      ),
    ),
  );
}

const decline = (session) =>
  ask(session, "Decline the invitation", {
    effect: () => "The invitation ends. Only the staff can give you another.",
    label: "Decline it",
    send: ordering(session, () => ({ type: "withdraw" }), "You have declined."),
  });

const prefer = (session) =>
  ask(session, "Your preferred side", {
    fields: sideField(session.title, session.view.sides, session.entrant(session.me).prefers),
    effect: () => "It counts in later rounds, where neither player is due a side.",
    label: "Save",
    send: ordering(session, ({ side }) => ({ type: "prefer", side: side || null }), "It is noted."),
  });

function ownGame({ me, title, view }, game) {
  const side = Object.keys(game.seats).find((each) => game.seats[each] === me);
  const part = game.bidding ? "You bid for a side" : `Your side: ${sideName(title, side)}`;
  const rival = game.players.find((each) => each !== me);
  return h(
    "li",
    {},
    h("a", { href: `/games/${game.id}` }, `Round ${game.round}: your game against ${rival}`),
    h("span.quiet", {}, `${part}. Finish by ${when(view.rounds[game.round - 1].deadline)}.`),
  );
}

function standing({ view, over }, own) {
  const place = view.standings.find((row) => row.player === own.player)?.place;
  if (own.disqualified) return "You have been disqualified.";
  if (own.withdrawn) return own.removed ? "The staff have withdrawn you." : "You have withdrawn.";
  if (own.stand_in) return "You stand in, as an opponent who cannot advance.";
  if (!view.round) return `You have entered, and are seed ${own.seed} so far.`;
  return `You ${over ? "finished" : "are"} in place ${place} of ${view.standings.length}.`;
}

export function ownCard(session) {
  const { me, view } = session;
  const own = session.entrant(me);
  if (view.barred.includes(me)) return section("Your entry", "You have been disqualified.");
  if (!own) return null;
  const games = session.running.filter((game) => game.players.includes(me));
  const playing = !own.withdrawn && !session.over;
  return section(
    "Your entry",
    h(
      "p",
      {},
      standing(session, own),
      playing && !games.length && " You have no game to play now.",
    ),
    h(
      "ul.items",
      {},
      games.map((game) => ownGame(session, game)),
    ),
    playing &&
      h(
        "div.row",
        {},
        takesPreference(view) && button("Prefer a side", () => prefer(session)),
        skipButtons(session, me),
        button("Withdraw", () => withdraw(session, me)),
      ),
  );
}
