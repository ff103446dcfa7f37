export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (id) => capital(id.replaceAll(/[-_]/g, " "));
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sideName = (title, side) => title.names[side] ?? side;

export const when = (stamp) =>
  new Date(stamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function span(seconds) {
  const units = [
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
    ["second", 1],
  ];
  const [unit, size] = units.find(([, size]) => seconds >= size) ?? units.at(-1);
  return counted(Math.floor(seconds / size), unit);
}

export function clockTerms({ answer, bank, holiday, timeout }) {
  const time = answer ? `${span(answer)} to answer` : `${span(bank)} each in all`;
  const late = timeout === "forfeit" ? "loses at once" : "loses if the opponent claims it";
  return `${time}${holiday ? `, and ${span(holiday)} of holiday` : ""}. Whoever is late ${late}`;
}

export const optionValue = (value) => ({ true: "Yes", false: "No" })[value] ?? spaced(`${value}`);

export const FORMATS = {
  elimination: "Single elimination",
  "double-elimination": "Double elimination",
  "round-robin": "Round robin",
  swiss: "Swiss",
};

export function tournamentState(card) {
  const format = FORMATS[card.format] + (card.mirror ? " in mirror matches" : "");
  const stage = { open: "taking entries", playing: `round ${card.round}`, ended: "over" }[
    card.status
  ];
  return `${format}, ${counted(card.players, "player")}, ${stage}`;
}

/** Whether bids have yet to decide who plays which side. */
export const unsettled = (game) => game.bidding?.settled === false;
