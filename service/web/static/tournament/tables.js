// A tournament's results, drawn from its view.

import { h, quiet, section, table } from "../dom.js";
import { sideName, when } from "../words.js";
import { BRACKETS, TIE_BREAKS, ending } from "./words.js";

const HOW = {
  score: "On the score",
  seeding: "On seeding",
  side: "By the side that takes a draw",
  draw: "Drawn",
  bye: "A bye",
};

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
      `Game${match.games.length > 1 ? ` ${n + 1}` : ""}, ${ending(game)}`,
    ),
  );
  return h(
    players.length ? "li.match" : "li.match.vacant",
    {},
    players,
    h("span.links", {}, links, HOW[match.decided_by]),
  );
}

/** The matches of one bracket or, with null, those outside the knock-out. */
function rounds(view, bracket, label) {
  const columns = view.rounds.flatMap((round) => {
    const matches = round.matches.filter((match) => match.bracket === bracket);
    if (!matches.length) return [];
    return h(
      "div.round",
      {},
      h("h3", {}, `Round ${round.number}`),
      quiet(`Due ${when(round.deadline)}`),
      round.scenario !== view.scenario && quiet(round.scenario),
      h("ol", {}, matches.map(matchBox)),
      round.skipping.length > 0 && quiet(`Skipped by ${round.skipping.join(", ")}`),
    );
  });
  const region = { tabindex: 0, role: "region", "aria-label": `${label}: matches` };
  return (
    columns.length > 0 &&
    section(label, h(`div.scroll.rounds${bracket ? ".elimination" : ""}`, region, columns))
  );
}

const mark = (points) => `${points}`.replace(/(^|-)0\.5$/, "$1½").replace(".5", "½");

function crosstable(view) {
  const place = new Map(view.standings.map((row) => [row.player, row.place]));
  const square = view.format === "round-robin";
  const played = view.rounds.filter((round) => !round.matches.some((match) => match.bracket));
  const cell = (player, match) => {
    const rival = match.players.find((each) => each !== player);
    const forfeit = place.has(rival) && match.games.every((game) => game.begun === false);
    const points = match.decided_by ? mark(match.points[player]) + (forfeit ? "F" : "") : "…";
    const words = square
      ? points
      : `${points} (${rival === match.stand_in ? "stand-in" : (place.get(rival) ?? "bye")})`;
    return match.games.length ? h("a", { href: `/games/${match.games[0].id}` }, words) : words;
  };
  const rows = view.standings.map(({ place, player, points }) => {
    const own = played.map((round) =>
      round.matches.find((match) => match.players.includes(player)),
    );
    const beat = (a, b) => view.forfeits.some(({ winner, loser }) => winner === a && loser === b);
    const against = ({ player: rival }) => {
      if (rival === player) return "×";
      if (beat(player, rival)) return `${mark(view.points.win)}F`;
      if (beat(rival, player)) return `${mark(view.points.loss)}F`;
      const match = own.find((each) => each?.players.includes(rival));
      return match ? cell(player, match) : "";
    };
    const inRound = (match, n) => {
      if (played[n].skipping.includes(player)) return `${mark(view.points.skip)} (skipped)`;
      return match ? cell(player, match) : "";
    };
    return [place, player, ...(square ? view.standings.map(against) : own.map(inRound)), points];
  });
  const columns = square
    ? view.standings.map((row) => row.place)
    : played.map((round) => `Round ${round.number}`);
  return [
    table("Results", ["", "Player", ...columns, "Points"], rows),
    quiet("F marks a game that never began.", !square && " The opponent's place is in brackets."),
  ];
}

function standings(view, title) {
  const shown = view.tie_break_order.filter((each) => !["wins", "seed"].includes(each));
  const rows = view.standings.map((row) => [
    row.place,
    row.player + (row.disqualified ? " (disqualified)" : row.withdrawn ? " (withdrew)" : ""),
    row.points,
    `${row.won}–${row.drawn}–${row.lost}`,
    ...shown.map((each) => row[each.replaceAll("-", "_")]),
    row.seed,
  ]);
  const head = ["Place", "Player", "Points", "W–D–L", ...shown.map((each) => TIE_BREAKS[each])];
  const wins = Object.entries(view.wins_by_side).map(
    ([side, count]) => `${sideName(title, side)} ${count}`,
  );
  const { players, games, player_starts: starts } = view.figures;
  return [
    table("Places", [...head, "Seed"], rows),
    h("p", {}, `Wins by side: ${wins.join(", ")}.`),
    h("p", {}, `Players: ${players}. Games played: ${games}. Player starts: ${starts}.`),
    quiet(view.tie_breaks),
  ];
}

export const results = ({ view, title }) =>
  view.round > 0 && [
    rounds(view, "main", view.playoff ? "Play-off" : "Bracket"),
    Object.entries(BRACKETS).map(([bracket, label]) => rounds(view, bracket, label)),
    !view.format.endsWith("elimination") && section("Crosstable", crosstable(view)),
    section("Standings", standings(view, title)),
    rounds(view, null, "Rounds"),
  ];
