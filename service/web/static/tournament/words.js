import { sideName } from "../words.js";

export const BRACKETS = {
  losers: "Losers' bracket",
  "grand-final": "Grand final",
  "third-place": "For third place",
};

export const TIE_BREAKS = {
  "head-to-head": "Head to head",
  "sonneborn-berger": "Sonneborn-Berger",
  buchholz: "Buchholz",
  "buchholz-cut-1": "Buchholz Cut-1",
  wins: "Wins",
  seed: "Seed",
};

export const ending = ({ ended, ending, level }) =>
  ended ? [ending.replace(/-(?!show)/, " "), level].filter(Boolean).join(", ") : "running";

/** Who plays whom and, unless bids have yet to decide it, with which side. */
export function seating(title, { seats, bidding }, players) {
  const side = (player) => Object.keys(seats).find((each) => seats[each] === player);
  const named = (player) => (bidding ? player : `${player} (${sideName(title, side(player))})`);
  return players.map(named).join(" against ");
}

export function result(game) {
  if (!game.ended) return "Running";
  if (game.ending === "double-forfeit") return "Both lost: double forfeit";
  return `${game.winner ? `${game.seats[game.winner]} won` : "Drawn"}: ${ending(game)}`;
}
