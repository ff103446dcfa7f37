// A tournament's page. Each part is drawn again when the log grows, if that has changed it.

import { post, watch } from "../api.js";
import { fill, fold, h, problem, refill, section } from "../dom.js";
import { keyNotice } from "../key-controls.js";
import { FORMATS, tournamentState } from "../words.js";
import { creationPage } from "./creating.js";
import { directingCard } from "./directing.js";
import { entryCard, ownCard } from "./entering.js";
import { entrantsCard } from "./entrants.js";
import { filesCard } from "./files.js";
import { invitationsCard } from "./invitations.js";
import { Session } from "./session.js";
import { staffCard } from "./staff.js";
import { results } from "./tables.js";
import { paragraphs, safeguards, termsList } from "./terms.js";

const SAID_FOR = 8000;

function redraw(place, content) {
  const fresh = h("div", {}, content);
  if (fresh.innerHTML === place.innerHTML) return;
  const scrollers = () => [...place.querySelectorAll(".scroll")];
  const scrolled = new Map(scrollers().map((each) => [each.ariaLabel, each.scrollLeft]));
  refill(place, [...fresh.childNodes]);
  for (const each of scrollers()) each.scrollLeft = scrolled.get(each.ariaLabel) ?? 0;
}

/** A part that holds a form names its `basis`, and is left alone while that stays the same. */
function part(session, draw, basis = ({ view }) => view.seq) {
  const place = h("div.redrawn");
  let drawn;
  function follow() {
    const now = JSON.stringify(basis(session));
    if (now !== drawn) redraw(place, draw(session));
    drawn = now;
  }
  session.addEventListener("view", follow);
  follow();
  return place;
}

function statusLine(session) {
  const line = h("p.done", { role: "status" });
  let timer;
  session.addEventListener("done", ({ detail }) => {
    clearTimeout(timer);
    fill(line, detail);
    timer = setTimeout(() => fill(line), SAID_FOR);
  });
  return line;
}

const heading = ({ view, title }) => [
  h("p.lead", {}, `${title.name} · ${tournamentState(view)} · directed by ${view.director}`),
  view.winner && h("p", {}, h("strong", {}, `${view.winner} won.`)),
];

/** If the reader may enter: the `invitation` that they hold, if any. */
function admission(session, linked) {
  const { view, me } = session;
  if (session.over || session.entrant(me) || view.barred.includes(me)) return null;
  const coded = view.invitations.find((each) => each.name === linked?.to);
  const open = coded ?? view.invitations.find((each) => me && each.player === me);
  if (!open) return view.open && view.status === "open" ? {} : null;
  const { by, rating, stand_in } = open;
  return {
    invitation: { by, rating, stand_in, ...(coded && { to: linked.to, code: linked.code }) },
  };
}

function show(page, session, linked) {
  const { view, account } = session;
  const drawn = (...given) => part(session, ...given);
  const entry = () => {
    const admitted = admission(session, linked);
    return admitted && entryCard(session, session.view, admitted.invitation);
  };
  const trouble = h("div", { "data-problems": true });
  document.title = `${view.name} · hexlog`;
  fill(
    page,
    h(
      "div.sheet.tournament",
      {},
      h("h1", {}, view.name),
      drawn(heading),
      paragraphs(view.about),
      drawn(
        ({ view }) => safeguards(view),
        ({ view }) => view.witness,
      ),
      fold(
        "The terms",
        drawn(({ view, title }) => termsList(view, title)),
      ),
      view.signed && account && keyNotice(account),
      trouble,
      linked?.refusal && !session.entrant(session.me) && problem(linked.refusal),
      drawn(directingCard),
      drawn(ownCard),
      drawn(entry, () => admission(session, linked)),
      drawn(results),
      drawn(
        ({ view }) => view.write_up && section("The director's account", paragraphs(view.write_up)),
      ),
      h(
        "div.pair",
        {},
        h("div", {}, drawn(invitationsCard), drawn(staffCard)),
        drawn(entrantsCard),
      ),
      drawn(filesCard, ({ isStaff }) => isStaff),
    ),
  );
  const failed = (error) =>
    redraw(trouble, problem(new Error(`This page may be out of date. ${error.message}`)));
  watch(`${session.path}?after=0`, () => session.refresh().then(() => fill(trouble), failed));
}

/** What the code in the link invites to, or its `refusal`. */
async function invitationInLink({ path }) {
  const code = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (!code) return null;
  return post(`${path}/invitation`, { invitation: code }).then(
    (invitation) => ({ ...invitation, code }),
    (refusal) => ({ refusal }),
  );
}

/** All that an outsider sees of a private tournament, until they accept. */
function showInvitation(page, session, invitation) {
  const { name, title, format, director, about } = invitation;
  const lead = `${session.titles[title].name} · ${FORMATS[format]} · directed by ${director}`;
  const content = [
    paragraphs(about),
    safeguards(invitation),
    entryCard(session, invitation, invitation),
  ];
  fill(page, h("div.sheet", {}, h("h1", {}, name), h("p.lead", {}, lead), content));
  session.addEventListener("view", () => show(page, session), { once: true });
}

export async function tournamentPage(page, visit) {
  if (visit.id === "new") return creationPage(page, visit);
  const session = new Session(visit);
  const linked = await invitationInLink(session);
  try {
    await session.refresh();
    show(page, session, linked);
  } catch (error) {
    if (!linked || ![401, 403].includes(error.status)) throw error;
    if (linked.refusal) throw Object.assign(linked.refusal, { status: error.status });
    showInvitation(page, session, linked);
  }
  page.after(statusLine(session));
}
