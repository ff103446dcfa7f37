import { signIn, tokenReminder } from "./account.js";
import { get } from "./api.js";
import { button, eventually, fill, h, quiet, section } from "./dom.js";
import { keyNotice } from "./key-controls.js";
import { newGame } from "./new-game.js";
import { capital, sideName, tournamentState, unsettled, when } from "./words.js";

const PAGE = 20;

function gameItem(card, titles) {
  const title = titles[card.title];
  const seats = Object.entries(card.seats).map(
    ([side, name]) => `${name ?? "a free seat"}${unsettled(card) ? "" : ` (${sideName(title, side)})`}`,
  );
  const { result } = card;
  const called = (side) => (unsettled(card) ? card.seats[side] : sideName(title, side));
  const nobody = ["cancelled", "no-show"].includes(result?.reason) ? "never played" : "drawn";
  const winner = result && (result.winner ? `${called(result.winner)} won` : nobody);
  const waited = card.waiting_for.map((side) => card.seats[side] ?? "a player").join(" and ");
  const state = card.dispute ? "in dispute" : (winner ?? `waiting for ${waited}`);
  return item(
    `/games/${card.id}`,
    `${title.name}: ${seats.join(" against ")}`,
    `${capital(state)} · ${when(card.updated_at)}`,
  );
}

function tournamentItem(card, titles) {
  return item(
    `/tournaments/${card.id}`,
    card.name,
    `${titles[card.title].name} · ${tournamentState(card)}`,
  );
}

const item = (href, name, detail) =>
  h("li", {}, h("a", { href }, name), h("span.quiet", {}, detail));

/** A list that grows by a page at a time. */
async function listing(kind, query, toItem, empty, wanted = () => true) {
  const list = h("ul.items");
  let cursor = null;
  const more = button("Show more", extend);
  async function extend() {
    const page = await get(
      `/v1/${kind}?${new URLSearchParams({ ...query, limit: PAGE, ...(cursor && { cursor }) })}`,
    );
    list.append(...page[kind].filter(wanted).map(toItem));
    cursor = page.next;
    more.hidden = !cursor;
  }
  await extend();
  return list.children.length || cursor ? [list, more] : empty && quiet(empty);
}

async function ownSections(titles) {
  const [{ games }, { tournaments }] = await Promise.all(
    ["games", "tournaments"].map((kind) => get(`/v1/${kind}?waiting=me&limit=1000`)),
  );
  const waiting = [
    ...games.map((each) => gameItem(each, titles)),
    ...tournaments.map((each) => tournamentItem(each, titles)),
  ];
  const other = (card) => !games.some((each) => each.id === card.id);
  const own = listing(
    "games",
    { player: "me" },
    (card) => gameItem(card, titles),
    "You have no other games.",
    other,
  );
  return [
    section(
      "Waiting for you",
      waiting.length ? h("ul.items", {}, waiting) : quiet("Nothing waits for you."),
    ),
    section("Your other games", await own),
  ];
}

const editorLink = () =>
  quiet("Own the printed game? Enter it in the ", h("a", { href: "/editor" }, "map editor"), ".");

export async function homePage(page, { account, me, titles }) {
  const others = (card) => card.public && !Object.values(card.seats).includes(me ?? undefined);
  const open = h("div.pair", {}, [
    section(
      "Public games",
      eventually(
        listing("games", {}, (card) => gameItem(card, titles), "There are none yet.", others),
      ),
    ),
    section(
      "Tournaments",
      eventually(
        listing("tournaments", {}, (card) => tournamentItem(card, titles), "There are none yet."),
      ),
    ),
  ]);
  if (!me) {
    const about =
      "An umpire for hex wargames played by correspondence. It enforces the rules, rolls dice that anyone can check, and keeps the record.";
    fill(page, h("div.sheet", {}, h("h1", {}, "hexlog"), h("p.lead", {}, about), signIn(), open));
    return;
  }
  const columns = h(
    "div.pair",
    {},
    eventually(ownSections(titles)),
    section("New game", newGame(me, titles), editorLink()),
  );
  const notices = [tokenReminder(me), keyNotice(account)];
  fill(page, h("div.sheet", {}, h("h1", {}, "Your games"), notices, columns, open));
}
