// A tournament's field and results, drawn from its view.

import { h, quiet, table } from "./dom.js";
import { sideName, when } from "./words.js";

const HOW = { score: "On the score", seeding: "On seeding", draw: "Drawn", bye: "A bye" };

function matchBox(match) {
  const players = match.players.map((name) =>
    h(
      name === match.winner ? "strong.seat" : "span.seat",
      {},
      name,
      name === match.stand_in && " (stand-in)",
    ),
  );
  const links = match.games.map((game, n) =>
    h(
      "a",
      { href: `/games/${game.id}` },
      `Game${match.games.length > 1 ? ` ${n + 1}` : ""}${game.ended ? "" : ", running"}`,
    ),
  );
  return h(
    players.length ? "li.match" : "li.match.vacant",
    {},
    players,
    h("span.links", {}, links, HOW[match.decided_by]),
  );
}

export function rounds(view) {
  const columns = view.rounds.map((round) =>
    h(
      "div.round",
      {},
      h("h3", {}, `Round ${round.number}`),
      quiet(`Due ${when(round.deadline)}`),
      h("ol", {}, round.matches.map(matchBox)),
    ),
  );
  return h(
    `div.scroll.rounds.${view.format}`,
    { tabindex: 0, role: "region", "aria-label": "Matches" },
    columns,
  );
}

export function crosstable(view) {
  const place = new Map(view.standings.map((row) => [row.player, row.place]));
  const square = view.format === "round-robin";
  const cell = (player, match) => {
    if (!match) return "";
    const mark =
      { [null]: "…", draw: "½" }[match.decided_by] ?? (match.winner === player ? "1" : "0");
    const rival = match.players.find((each) => each !== player);
    const words = square
      ? mark
      : `${mark} (${rival === match.stand_in ? "stand-in" : (place.get(rival) ?? "bye")})`;
    return match.games.length ? h("a", { href: `/games/${match.games[0].id}` }, words) : words;
  };
  const rows = view.standings.map(({ place, player, points }) => {
    const own = view.rounds.map((round) =>
      round.matches.find((match) => match.players.includes(player)),
    );
    const against = (rival) =>
      rival === player
        ? "×"
        : cell(
            player,
            own.find((match) => match?.players.includes(rival)),
          );
    return [
      place,
      player,
      ...(square
        ? view.standings.map((row) => against(row.player))
        : own.map((match) => cell(player, match))),
      points,
    ];
  });
  const columns = square
    ? view.standings.map((row) => row.place)
    : view.rounds.map((round) => `Round ${round.number}`);
  return [
    table("Results", ["", "Player", ...columns, "Points"], rows),
    !square && quiet("The opponent's place is in brackets."),
  ];
}

export function standings(view, title) {
  const rows = view.standings.map((row) => [
    row.place,
    row.player + (row.withdrawn ? " (withdrew)" : ""),
    row.points,
    `${row.won}–${row.drawn}–${row.lost}`,
    row.head_to_head,
    row.sonneborn_berger,
    row.buchholz,
    row.seed,
  ]);
  const head = [
    "Place",
    "Player",
    "Points",
    "W–D–L",
    "Head to head",
    "Sonneborn-Berger",
    "Buchholz",
    "Seed",
  ];
  const wins = Object.entries(view.wins_by_side).map(
    ([side, count]) => `${sideName(title, side)} ${count}`,
  );
  return [
    table("Places", head, rows),
    h("p", {}, `Wins by side: ${wins.join(", ")}.`),
    quiet(view.tie_breaks),
  ];
}

export function entrants(view) {
  const rows = view.entrants.map((each) => [
    each.seed ?? "Stand-in",
    each.player,
    each.rating ?? "",
  ]);
  return [
    rows.length
      ? table("The field", ["Seed", "Player", "Rating"], rows)
      : quiet("Nobody has entered yet."),
    view.invitations.length > 0 &&
      quiet(`Invited: ${view.invitations.map((each) => each.name).join(", ")}.`),
  ];
}
