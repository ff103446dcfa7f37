// The list of entrants, and the commands that concern one of them.

import { button, field, h, list, quiet, section, select } from "../dom.js";
import { counted, sideName } from "../words.js";
import {
  areaIdField,
  ask,
  buttonFor,
  menu,
  numberOrNull,
  ordering,
  ratingField,
  reasonsField,
  textOrNull,
} from "./controls.js";
import { forfeit, orderAndSign } from "./signing.js";

const ranksByPoints = (view) => !view.format.endsWith("elimination");

function lostGames({ running, me, view }, player) {
  return running
    .filter((game) => game.players.includes(player))
    .map((game) => {
      const rival = game.players.find((each) => each !== player);
      if (player === me)
        return `You lose your game against ${rival}. If it has not begun, its judge awards it.`;
      const left = rival === me || (view.signed && game.judge !== me);
      return left
        ? `Their game against ${rival} is left for ${game.judge} to award.`
        : `Their running game is awarded to ${rival}.`;
    });
}

const puttingOut = (session, type, player, done) => async (values) => {
  const command = { type, player, reasons: values.reasons };
  await orderAndSign(session, command, forfeit(session.me, player));
  return done;
};

export function withdraw(session, player) {
  const own = player === session.me;
  const [who, verb] = own ? ["You", "are"] : [player, "is"];
  const effect = () =>
    list(
      session.view.round
        ? [
            `${who} ${verb} paired in no later round.`,
            ...lostGames(session, player),
            ...(!own && ranksByPoints(session.view) ? [`${player} ranks below all who stay.`] : []),
            "The staff can reinstate a player, but lost games stay lost.",
          ]
        : [`${who} ${verb} taken off the list of entrants.`],
    );
  ask(session, own ? "Withdraw from the tournament" : `Withdraw ${player}`, {
    fields: reasonsField(false),
    effect,
    label: own ? "Withdraw me" : "Withdraw them",
    send: puttingOut(session, "withdraw", player, `${who} ${verb} withdrawn.`),
  });
}

const disqualify = (session, player) =>
  ask(session, `Disqualify ${player}`, {
    fields: reasonsField(true),
    effect: () =>
      list([
        session.view.round
          ? `${player} is out, and takes last place.`
          : `${player} is out, and cannot enter again.`,
        ...lostGames(session, player),
        "You can reinstate them, but lost games stay lost, and the record keeps this.",
      ]),
    label: "Disqualify them",
    send: puttingOut(session, "disqualify", player, `${player} is disqualified.`),
  });

const reinstate = (session, player) =>
  ask(session, `Reinstate ${player}`, {
    fields: reasonsField(false),
    effect: () =>
      session.view.barred.includes(player)
        ? `${player} is no longer barred from entering.`
        : `${player} is back in the event. Games that they lost stay lost until you amend them.`,
    label: "Reinstate them",
    send: ordering(
      session,
      ({ reasons }) => ({ type: "reinstate", player, reasons }),
      `${player} is reinstated.`,
    ),
  });

const rate = (session, player) =>
  ask(session, `The rating of ${player}`, {
    fields: ratingField("Rating", session.entrant(player).rating),
    effect: () => "The seeds follow the ratings. Leave it empty for an unrated player.",
    label: "Save",
    send: ordering(
      session,
      ({ rating }) => ({ type: "rate", player, rating: numberOrNull(rating) }),
      "The rating is saved.",
    ),
  });

const identify = (session, player) =>
  ask(session, `The AREA id of ${player}`, {
    fields: areaIdField("AREA id", session.entrant(player).area_id),
    effect: () => "It goes into the results, for the ratings keeper.",
    label: "Save",
    send: ordering(
      session,
      (values) => ({ type: "identify", player, area_id: textOrNull(values.area_id) }),
      "The AREA id is saved.",
    ),
  });

function skip(session, player, rounds, cancel) {
  const who = player === session.me ? "You" : player;
  const worth = counted(session.view.points.skip, "point");
  const offered = rounds.map((round) => [round, `Round ${round}`]);
  ask(session, cancel ? "Play a round after all" : "Skip a round", {
    fields: field("Round", select({ name: "round" }, offered)),
    effect: ({ round }) =>
      cancel
        ? `${who} will be paired in round ${round}.`
        : `${who} will sit out round ${round}, for ${worth}. That can be undone until it is paired.`,
    label: cancel ? "Play it" : "Skip it",
    send: ordering(
      session,
      ({ round }) => ({ type: "skip", player, round: Number(round), cancel }),
      cancel ? "The round will be played." : "The round will be skipped.",
    ),
  });
}

/** The staff can excuse another player from more rounds than the terms allow. */
export function skipButtons(session, player, leaving = (work) => work) {
  const { view, me } = session;
  const { skips, stand_in: standIn } = session.entrant(player);
  if (standIn || view.rounds.some((round) => round.qualifiers.length)) return null;
  const coming = () => {
    const { round, swiss_rounds: last } = session.view;
    return Array.from({ length: (last ?? 0) - round }, (_, n) => round + n + 1);
  };
  const offer = (label, cancel) => {
    const rounds = () =>
      coming().filter((n) => session.entrant(player).skips.includes(n) === cancel);
    const work = leaving(() => skip(session, player, rounds(), cancel));
    return rounds().length > 0 && button(label, work);
  };
  return [
    (player !== me || skips.length < view.skips) && offer("Skip a round", false),
    offer("Play a skipped round", true),
  ];
}

function manage(session, player) {
  const entrant = session.entrant(player);
  const playing = entrant && !entrant.withdrawn && !session.over;
  menu(player, (leaving) => {
    const offer = (label, command) =>
      button(
        label,
        leaving(() => command(session, player)),
      );
    return h(
      "div.menu",
      {},
      entrant && session.view.status === "open" && offer("Change the rating", rate),
      entrant && offer("Change the AREA id", identify),
      playing && [skipButtons(session, player, leaving), offer("Withdraw", withdraw)],
      entrant && !entrant.disqualified && offer("Disqualify", disqualify),
      (!entrant || entrant.withdrawn) && offer("Reinstate", reinstate),
    );
  });
}

function particulars(title, entrant) {
  const { seed, rating, area_id: id, prefers, skips = [], disqualified, withdrawn } = entrant;
  return [
    entrant.stand_in ? "Stand-in" : seed && `Seed ${seed}`,
    rating != null && `rated ${rating}`,
    id && `AREA id ${id}`,
    prefers && `prefers ${sideName(title, prefers)}`,
    entrant.late && "entered late",
    skips.length && `skips round ${skips.join(", ")}`,
    disqualified ? "disqualified" : withdrawn && "withdrawn",
  ].filter(Boolean);
}

/** Once play has begun, the standings list the field for all but the staff. */
export function entrantsCard(session) {
  const { view, title, isStaff } = session;
  if (view.round && !isStaff) return null;
  const barred = isStaff ? view.barred.map((player) => ({ player, disqualified: true })) : [];
  const rows = [...view.entrants, ...barred].map(({ player, ...entrant }) =>
    h(
      "li",
      {},
      h("div", {}, player, quiet(particulars(title, entrant).join(" · "))),
      isStaff && buttonFor(player, "Manage", () => manage(session, player)),
    ),
  );
  const invited = view.invitations.map((each) => each.name);
  return section(
    "Entrants",
    rows.length ? h("ul.items.managed", {}, rows) : quiet("Nobody has entered yet."),
    !isStaff && invited.length > 0 && quiet(`Invited: ${invited.join(", ")}.`),
  );
}
