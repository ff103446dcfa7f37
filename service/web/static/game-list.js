// A game as a line of a list: who plays it, and what is wanted or how it stands.

import { get } from "./api.js";
import { capital, sideName, unsettled, when } from "./words.js";

export function gameName(card, title) {
  const seat = ([side, name]) =>
    `${name ?? "a free seat"}${unsettled(card) ? "" : ` (${sideName(title, side)})`}`;
  return `${title.name}: ${Object.entries(card.seats).map(seat).join(" against ")}`;
}

const seatOf = (card, me) => Object.keys(card.seats).find((side) => card.seats[side] === me);

function outcome(card, title) {
  const { winner, reason } = card.result;
  if (winner) return `${unsettled(card) ? card.seats[winner] : sideName(title, winner)} won`;
  return ["cancelled", "no-show"].includes(reason) ? "never played" : "drawn";
}

export function gameState(card, title, me) {
  const waited = card.waiting_for.map((side) => card.seats[side] ?? "a player").join(" and ");
  const waiting = `waiting for ${waited}${card.status === "open" ? " to join" : ""}`;
  const state = card.dispute ? "in dispute" : card.result ? outcome(card, title) : waiting;
  const gone = !card.result && card.left.includes(seatOf(card, me)) ? "you have left; " : "";
  return `${capital(gone + state)} · ${when(card.updated_at)}`;
}

/** By game: the entry at which it was asked, and the answer. */
const prompts = new Map();

/** The game's own words for the decision that is due. */
async function moveWanted({ id, seq, status }, side) {
  if (status === "open") return "Take your seat, or decline it.";
  if (prompts.get(id)?.seq !== seq) {
    const actions = await get(`/v1/games/${id}/actions`).catch(() => null);
    if (!actions) return "Your move.";
    const again = actions.to_join.includes(side) && "The game has new dice: take your seat again.";
    prompts.set(id, { seq, words: again || actions.prompt });
  }
  return prompts.get(id).words;
}

/** Why a game is in this player's inbox. */
export async function wanted(card, me) {
  const side = seatOf(card, me);
  if (!side) return "Rule on the dispute.";
  const { deadline, expired } = card.time[side];
  const late = (each) => each !== side && card.time[each].expired && !card.left.includes(each);
  const words = [
    card.dispute?.waiting_for.includes(side) && "Answer the dispute.",
    card.take_back?.waiting_for.includes(side) && "Answer a request to take back.",
    card.motion && "A ruling is proposed.",
    card.waiting_for.includes(side) && (await moveWanted(card, side)),
    deadline && `You have until ${when(deadline)}.`,
    expired && "You are out of time.",
    Object.keys(card.time).some(late) && "Claim the win on time, or give more.",
  ];
  return words.filter(Boolean).join(" ") || "There is a new note, file or sealed order.";
}
