// Inviting players, one by one or from a roster, and the invitations that are still open.

import { button, copyable, field, h, quiet, section, tick } from "../dom.js";
import { draft } from "../drafts.js";
import { counted } from "../words.js";
import {
  areaIdField,
  ask,
  buttonFor,
  numberOrNull,
  ordering,
  playerField,
  ratingField,
  returningDialog,
  textOrNull,
} from "./controls.js";

const HEADER = "name,email,rating,AREA id";

const invite = (session) =>
  ask(session, "Invite a player", {
    fields: [
      playerField("Their name, as registered"),
      ratingField("Their rating, if they have one"),
      areaIdField("Their AREA id, if they have one"),
      tick("stand_in", "As a stand-in, who fills a bye and cannot advance"),
    ],
    effect: () => "They are told, and are seated only once they accept.",
    label: "Invite them",
    send: ordering(
      session,
      (values) => ({
        type: "invite",
        player: values.player.trim(),
        rating: numberOrNull(values.rating),
        area_id: textOrNull(values.area_id),
        stand_in: "stand_in" in values,
      }),
      "The player is invited.",
    ),
  });

function roster(session) {
  const typed = draft(session, "roster", { rows: 6, required: false, spellcheck: "false" });
  typed.value ||= `${HEADER}\n`;
  async function send({ file }) {
    await session.sendRoster(file.name ? file : new Blob([typed.value]));
    typed.set("");
    return `The roster is invited: ${counted(session.view.invitations.length, "invitation")} now open.`;
  }
  ask(session, "Invite a roster", {
    fields: [
      field("A CSV file", h("input", { name: "file", type: "file" })),
      field("Or type it, a player on each line", typed),
      quiet("Only the name is needed. If a row is bad, nobody is invited."),
    ],
    effect: () =>
      "Each player gets a link, which is listed here for you to pass on. If this service sends mail, it goes at once to each address.",
    label: "Invite them all",
    send,
  });
}

const cancel = (session, player) =>
  ask(session, `Cancel the invitation of ${player}`, {
    effect: () => {
      if (session.entrant(player)) return `${player} has now accepted, so this withdraws them.`;
      return "It can no longer be accepted. You can invite them again.";
    },
    label: "Cancel the invitation",
    send: ordering(session, () => ({ type: "withdraw", player }), "The invitation is cancelled."),
  });

/** The code is in the fragment, which a browser never sends. */
const showLink = (name, code) =>
  returningDialog(
    `The invitation of ${name}`,
    copyable("Its link", `${location.origin}${location.pathname}#invitation=${code}`),
    quiet("Whoever has the link can take the place, under any name. It serves once."),
  );

function row(session, { name, player, rating, stand_in: standIn, code }) {
  const particulars = [
    player ? `Can accept as the player ${player}` : "Needs the link",
    standIn && "stand-in",
    rating != null && `rated ${rating}`,
  ];
  return h(
    "li",
    {},
    h("div", {}, name, quiet(particulars.filter(Boolean).join(" · "))),
    code && buttonFor(name, "Link", () => showLink(name, code)),
    buttonFor(name, "Cancel", () => cancel(session, player ?? name)),
  );
}

export function invitationsCard(session) {
  if (!session.isStaff || session.over) return null;
  const { invitations, open, round } = session.view;
  const way = open && !round ? "Anyone who can read this page may enter. " : "";
  return section(
    "Invitations",
    h(
      "ul.items.managed",
      {},
      invitations.map((each) => row(session, each)),
    ),
    quiet(way, !invitations.length && "No invitation is open."),
    h(
      "div.row",
      {},
      button("Invite a player", () => invite(session)),
      button("Invite a roster", () => roster(session)),
    ),
  );
}
