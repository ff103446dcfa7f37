import { signIn } from "./account.js";
import { get, watch } from "./api.js";
import { button, fill, h, loading, problem, quiet, refill, section } from "./dom.js";
import { gameName, gameState, wanted } from "./game-list.js";
import { keyNotice } from "./key-controls.js";
import { newGame } from "./new-game.js";
import { tournamentState } from "./words.js";

const PAGE = 20;
const BETWEEN_LOOKS = 60_000;

const item = (href, name, ...details) => h("li", {}, h("a", { href }, name), details);
const detail = (words) => h("span.quiet", {}, words);

function gameItem(card, { titles, me }) {
  const title = titles[card.title];
  return item(`/games/${card.id}`, gameName(card, title), detail(gameState(card, title, me)));
}

async function waitingGameItem(card, { titles, me }) {
  const words = h("span.wanted", {}, await wanted(card, me));
  return item(`/games/${card.id}`, gameName(card, titles[card.title]), words);
}

const tournamentItem = (card, { titles }) =>
  item(
    `/tournaments/${card.id}`,
    card.name,
    detail(`${titles[card.title].name} · ${tournamentState(card)}`),
  );

/** The first pages of a list, and whether it has `more`. */
async function cardsOf(kind, query, pages) {
  const cards = [];
  let cursor = null;
  do {
    const asked = new URLSearchParams({ ...query, limit: PAGE, ...(cursor && { cursor }) });
    const page = await get(`/v1/${kind}?${asked}`);
    cards.push(...page[kind]);
    cursor = page.next;
  } while (cursor && --pages);
  return { cards, more: Boolean(cursor) };
}

/** A list that grows by a page at a time. `read` gives the `items` of so many, and `more`. */
function listing(heading, empty, read) {
  const [place, trouble] = [h("div", {}, loading()), h("div")];
  let pages = 1;
  let asked = 0;
  async function refresh() {
    const turn = ++asked;
    const { items, more, error } = await read(pages).catch((error) => ({ error }));
    if (turn !== asked) return;
    fill(trouble, error && problem(error));
    if (error) return place.querySelector(".loading")?.remove();
    extend.hidden = !more;
    const list = items.length || more ? h("ul.items", {}, items) : quiet(empty);
    if (!list.isEqualNode(place.firstChild)) refill(place, list);
  }
  const extend = button("Show more", () => (pages++, refresh()));
  extend.hidden = true;
  refresh();
  return Object.assign(section(heading, place, trouble, extend), { refresh });
}

const inbox = (visit) =>
  listing("Waiting for you", "Nothing waits for you.", async (pages) => {
    const [games, tournaments] = await Promise.all(
      ["games", "tournaments"].map((kind) => cardsOf(kind, { waiting: "me" }, pages)),
    );
    const items = [
      ...(await Promise.all(games.cards.map((card) => waitingGameItem(card, visit)))),
      ...tournaments.cards.map((card) => tournamentItem(card, visit)),
    ];
    return { items, more: games.more || tournaments.more };
  });

const ownGames = (visit) =>
  listing("Your other games", "You have no other games.", async (pages) => {
    const [waiting, { cards, more }] = await Promise.all([
      cardsOf("games", { waiting: "me" }, pages),
      cardsOf("games", { player: "me" }, pages),
    ]);
    const others = cards.filter(({ id }) => !waiting.cards.some((each) => each.id === id));
    return { items: others.map((card) => gameItem(card, visit)), more };
  });

const publicGames = (visit) =>
  listing("Public games", "There are none yet.", async (pages) => {
    const { cards, more } = await cardsOf("games", {}, pages);
    const own = (card) => visit.me && Object.values(card.seats).includes(visit.me);
    const others = cards.filter((card) => card.public && !own(card));
    return { items: others.map((card) => gameItem(card, visit)), more };
  });

const tournaments = (visit) =>
  listing("Tournaments", "There are none yet.", async (pages) => {
    const { cards, more } = await cardsOf("tournaments", {}, pages);
    return { items: cards.map((card) => tournamentItem(card, visit)), more };
  });

const directingLink = () =>
  quiet(
    "For a field of players, ",
    h("a", { href: "/tournaments/new" }, "direct a tournament"),
    ".",
  );

const editorLink = () =>
  quiet("Own the printed game? Enter it in the ", h("a", { href: "/editor" }, "map editor"), ".");

const refreshing = (lists) => () => lists.forEach((list) => list.refresh());

function welcome(page, open) {
  const about =
    "An umpire for hex wargames played by correspondence. It enforces the rules, rolls dice that anyone can check, and keeps the record.";
  const lists = h("div.pair", {}, open);
  fill(page, h("div.sheet", {}, h("h1", {}, "hexlog"), h("p.lead", {}, about), signIn(), lists));
  // Not a long poll, which every move of every public game would end.
  const refresh = () => document.hidden || refreshing(open)();
  document.addEventListener("visibilitychange", refresh);
  setInterval(refresh, BETWEEN_LOOKS);
}

export function homePage(page, visit) {
  const { account, me, titles } = visit;
  const open = [publicGames(visit), tournaments(visit)];
  if (!me) return welcome(page, open);
  const own = [inbox(visit), ownGames(visit)];
  const starting = section("New game", newGame(me, titles), directingLink(), editorLink());
  const columns = [h("div", {}, own), starting];
  fill(
    page,
    h(
      "div.sheet",
      {},
      h("h1", {}, "Your games"),
      keyNotice(account),
      h("div.pair", {}, columns),
      h("div.pair", {}, open),
    ),
  );
  // A browser has few connections to a host, so two lists are watched and the rest go with them.
  watch("/v1/games?waiting=me", refreshing([...own, ...open]));
  watch(`/v1/games?player=me&limit=${PAGE}`, refreshing(own));
}
