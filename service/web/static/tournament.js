import { signIn } from "./account.js";
import { download, get, post, runJob } from "./api.js";
import {
  button,
  dialog,
  field,
  fill,
  form,
  h,
  list,
  problem,
  quiet,
  section,
  select,
  submit,
} from "./dom.js";
import { Checker } from "./game/checker.js";
import { witnessLine } from "./game/joining.js";
import { Sender } from "./game/sender.js";
import { keyNotice } from "./key-controls.js";
import { crosstable, entrants, rounds, standings } from "./tournament-tables.js";
import { capital, sideName, tournamentState } from "./words.js";

const paragraphs = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => h("p", {}, line));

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

function safeguards({ signed, witness }) {
  return quiet(
    signed ? "Every order in its games must be signed. " : "Orders need not be signed. ",
    witness ? witnessLine(witness) : "The dice have no witness.",
  );
}

async function resign(id, me) {
  const checker = new Checker(id, me);
  await checker.check();
  const sender = new Sender(`/v1/games/${id}`, checker);
  await sender.submit({ commands: [{ type: "resign" }] }, checker.history.seq);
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

export async function tournamentPage(page, { id, account, me, titles }) {
  const path = `/v1/tournaments/${id}`;
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invitation");
  const order = async (command) => show(await post(`${path}/commands`, { command }));

  /** The service cannot resign a signed game for its player. */
  async function withdraw() {
    if (!confirm("Withdraw, and lose any game that is running?")) return;
    const view = await post(`${path}/commands`, { command: { type: "withdraw" } });
    const resigned = await Promise.allSettled(view.to_sign.map(({ game }) => resign(game, me)));
    show(resigned.length ? await get(path) : view);
    const failed = resigned.find((each) => each.reason);
    if (failed) {
      const words = "You have withdrawn, but a game still runs. Resign it on its own page.";
      dialog("Not resigned", h("p", {}, words), problem(failed.reason));
    }
  }

  async function offerRound() {
    const command = { type: "start-round" };
    const { matches } = (await post(`${path}/commands?preview=true`, { command })).rounds.at(-1);
    const lines = matches
      .filter((match) => match.players.length)
      .map((match) => match.players.join(" against ") + (match.games.length ? "" : " has a bye"));
    const box = dialog(
      "The next round",
      list(lines),
      button("Start it", () => order(command).then(() => box.close()), "primary"),
    );
  }

  function show(view) {
    const title = titles[view.title];
    const own = view.entrants.find((each) => each.player === me);
    const staff = [view.director, ...view.assistants].includes(me);
    const invited =
      view.invitations.some((each) => each.player === me && me) ||
      (invitation && view.invitations.length > 0);
    const mayEnter = !own && (invited || (view.open && view.status === "open"));
    const ready =
      view.status !== "ended" &&
      view.rounds.every((round) => round.matches.every((match) => match.decided_by));
    document.title = `${view.name} · hexlog`;
    const sheet = h(
      "div.sheet",
      {},
      h("h1", {}, view.name),
      h("p.lead", {}, `${title.name} · ${tournamentState(view)} · directed by ${view.director}`),
      view.winner && h("p", {}, h("strong", {}, `${view.winner} won.`)),
      paragraphs(view.about),
      safeguards(view),
      view.signed && account && view.status !== "ended" && keyNotice(account),
      h(
        "div.row",
        {},
        staff && ready && button("Pair the next round", offerRound, "primary"),
        own && !own.withdrawn && view.status !== "ended" && button("Withdraw", withdraw),
      ),
      staff &&
        view.to_award.map((game) =>
          h("p", {}, h("a", { href: `/games/${game}` }, `Game ${game}`), " waits for an award."),
        ),
      mayEnter &&
        (me
          ? section("Enter", entryForm(order, view.sides, title, invitation))
          : [h("p", {}, "To enter, register or sign in."), signIn()]),
      view.rounds.length
        ? [
            rounds(view, "main", view.playoff ? "Play-off" : "Bracket"),
            rounds(view, "losers", "Losers' bracket"),
            rounds(view, "grand-final", "Grand final"),
            rounds(view, "third-place", "For third place"),
            !view.format.endsWith("elimination") && section("Crosstable", crosstable(view)),
            section("Standings", standings(view, title)),
            rounds(view, null, "Rounds"),
          ]
        : section("Entrants", entrants(view)),
      view.write_up && section("The director's account", paragraphs(view.write_up)),
      section("Downloads", files(view, path, staff)),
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
