// An invitation to a free seat: its link, and the page that the link opens.

import { signIn } from "../account.js";
import { post } from "../api.js";
import { button, copyable, h, section } from "../dom.js";
import { capital, clockTerms, optionValue, sideName, spaced, unsettled } from "../words.js";
import { beforeJoining, takeSeat } from "./joining.js";

const REFUSALS = {
  "seat-taken": ["This invitation has been used", "Its seat is taken, and it serves only once."],
  "not-invited": ["This is not a whole invitation", "Ask for the link again, and copy all of it."],
};

/** The code is in the fragment, which a browser never sends. */
export function invitationInLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return fragment.has("invitation")
    ? { side: fragment.get("side") ?? "", code: fragment.get("invitation") }
    : null;
}

const part = (game, title, side) => (game.bids ? "bid for a side" : `play ${sideName(title, side)}`);

export function invitationLink({ game, title }, [side, invitation]) {
  const fragment = new URLSearchParams({ side, invitation });
  const value = `${location.origin}${location.pathname}#${fragment}`;
  const label = `Send this link to whoever will ${part(game, title, side)}`;
  return h("div.notice", {}, copyable(label, value));
}

export function termsList(game, title, own) {
  const seat = ([side, name]) => [
    unsettled(game) ? "Bidder" : capital(sideName(title, side)),
    side === own ? "You" : (name ?? "A free seat"),
  ];
  const unusual = Object.entries(game.options).filter(
    ([name, value]) => value !== title.options[name]?.default,
  );
  const terms = [
    ...Object.entries(game.seats).map(seat),
    title.map && ["Scenario", spaced(game.scenario)],
    ...unusual.map(([name, value]) => [spaced(name), optionValue(value)]),
    game.bids && ["Sides", `By ${game.bids.method} bids`],
    ["Clock", game.clock ? clockTerms(game.clock) : "None"],
    game.judge && ["Judge", game.judge],
    ["Spectators", game.public ? "Anyone may watch" : "None"],
  ];
  const row = ([term, words]) => [h("dt", {}, term), h("dd", {}, words)];
  return h("dl.terms", {}, terms.filter(Boolean).map(row));
}

const sheet = (heading, lead, ...content) =>
  h("div.sheet", {}, h("h1", {}, heading), h("p.lead", {}, lead), content);

function refusal({ me }, [heading, why]) {
  const home = h("p", {}, h("a", { href: "/" }, "Go to the home page"));
  return sheet(heading, why, me ? home : [h("p", {}, "If you are a player, sign in."), signIn()]);
}

export async function invitationSheet(session, { side, code }) {
  const { me, path, titles } = session;
  let game;
  try {
    game = await post(`${path}/invitation`, { side, invitation: code });
  } catch (error) {
    const said = REFUSALS[error.code === "invalid-request" ? "not-invited" : error.code];
    if (!said) throw error;
    return refusal(session, said);
  }
  const [title, inviter] = [titles[game.title], game.created.body.by];
  if (game.result) return sheet("This game is off", `${inviter}'s game ended before it began.`);
  const accept = button("Take the seat", () => takeSeat(session, game, side, code), "primary");
  document.title = `An invitation from ${inviter} · hexlog`;
  return sheet(
    `${inviter} invites you to ${title.name}`,
    `You would ${part(game, title, side)}.${me ? "" : " To accept, register or sign in."}`,
    section("The game", termsList(game, title, side), me && [beforeJoining(game, me), accept]),
    !me && signIn(),
  );
}
