import { signIn } from "./account.js";
import { download, get, post, runJob } from "./api.js";
import { button, dialog, field, fill, form, h, quiet, select, submit, table } from "./dom.js";
import { capital, sideName, tournamentState, when } from "./words.js";

const HOW = { score: "On the score", seeding: "On seeding", draw: "Drawn", bye: "A bye" };
const section = (heading, ...content) =>
  h("section.card", { "aria-label": heading }, h("h2", {}, heading), content);
const paragraphs = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => h("p", {}, line));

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

function rounds(view) {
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

function crosstable(view) {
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

function standings(view, title) {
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

function entrants(view) {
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

function entryForm(order, sides, title, invitation) {
  const wishes = [["", "Either"], ...sides.map((side) => [side, capital(sideName(title, side))])];
  return form(
    ({ rating, prefers }) =>
      order({
        type: "enter",
        invitation,
        rating: rating ? Number(rating) : null,
        prefers: prefers || null,
      }),
    field(
      "Your rating, if you have one",
      h("input", { name: "rating", type: "number", min: 0, max: 9999 }),
    ),
    field("Preferred side", select({ name: "prefers" }, wishes)),
    submit("Enter"),
  );
}

function files(view, path, staff) {
  const fetchFile = (kind, suffix) => async (control) => {
    if (staff) await runJob(control, `${path}/${kind}s`);
    await download(`${path}/${kind}${suffix}`, view.id + suffix);
  };
  const sheet = (name) => () => download(`${path}/${name}.csv`, `${view.id}-${name}.csv`);
  return h(
    "div.row",
    {},
    button("The book (PDF)", fetchFile("book", ".pdf")),
    button("The archive (zip)", fetchFile("archive", ".zip")),
    button("Standings (CSV)", sheet("standings")),
    button("Results (CSV)", sheet("results")),
  );
}

export async function tournamentPage(page, { id, me, titles }) {
  const path = `/v1/tournaments/${id}`;
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  const order = async (command) => show(await post(`${path}/commands`, { command }));

  async function offerRound() {
    const command = { type: "start-round" };
    const { matches } = (await post(`${path}/commands?preview=true`, { command })).rounds.at(-1);
    const lines = matches
      .filter((match) => match.players.length)
      .map((match) => match.players.join(" against ") + (match.games.length ? "" : " has a bye"));
    const box = dialog(
      "The next round",
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
      button("Start it", () => order(command).then(() => box.close()), "primary"),
    );
  }

  function show(view) {
    const title = titles[view.title];
    const own = view.entrants.find((each) => each.player === me);
    const invited =
      view.invitations.some((each) => each.player === me && me) ||
      (invitation && view.invitations.length > 0);
    const mayEnter = !own && (invited || (view.open && view.status === "open"));
    const ready =
      view.status !== "ended" &&
      view.rounds.every((round) => round.matches.every((match) => match.decided_by));
    const withdraw = () =>
      confirm("Withdraw, and lose any game that is running?") && order({ type: "withdraw" });
    document.title = `${view.name} · hexlog`;
    const sheet = h(
      "div.sheet",
      {},
      h("h1", {}, view.name),
      h("p.lead", {}, `${title.name} · ${tournamentState(view)} · directed by ${view.director}`),
      paragraphs(view.about),
      h(
        "div.row",
        {},
        me === view.director && ready && button("Pair the next round", offerRound, "primary"),
        own && !own.withdrawn && view.status !== "ended" && button("Withdraw", withdraw),
      ),
      mayEnter &&
        (me
          ? section("Enter", entryForm(order, view.sides, title, invitation))
          : [h("p", {}, "To enter, register or sign in."), signIn()]),
      view.rounds.length
        ? [
            view.format === "elimination"
              ? section("Bracket", rounds(view))
              : section("Crosstable", crosstable(view)),
            section("Standings", standings(view, title)),
            view.format !== "elimination" && section("Rounds", rounds(view)),
          ]
        : section("Entrants", entrants(view)),
      view.write_up && section("The director's account", paragraphs(view.write_up)),
      section("Downloads", files(view, path, [view.director, ...view.assistants].includes(me))),
    );
    fill(page, sheet);
  }

  try {
    show(await get(path));
  } catch (error) {
    if (error.status !== 403 || !invitation) throw error;
    const accept = button(
      "Accept the invitation",
      () => order({ type: "enter", invitation }),
      "primary",
    );
    fill(page, h("div.sheet", {}, h("h1", {}, "You are invited to a private tournament"), accept));
  }
}
