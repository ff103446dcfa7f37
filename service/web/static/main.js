import { accountButton } from "./account-dialog.js";
import { signIn, signInButton } from "./account.js";
import { get } from "./api.js";
import { button, fill, h, problem } from "./dom.js";
import { provideKey } from "./keys.js";
import { followToken, identify, remindToSave } from "./token.js";

const page = document.getElementById("page");
const [, kind, id] = location.pathname.split("/");
const PAGES = {
  "": async () => (await import("./home.js")).homePage,
  games: async () => (await import("./game/page.js")).gamePage,
  tournaments: async () => (await import("./tournament/page.js")).tournamentPage,
  editor: async () => (await import("./editor/page.js")).editorPage,
};
try {
  const loading = [identify(), get("/v1/titles"), (PAGES[kind] ?? PAGES[""])()];
  const [account, { titles }, show] = await Promise.all(loading);
  // If the service cannot take the key now, the next page offers it again.
  if (account) await provideKey(account).catch(() => {});
  fill(document.getElementById("who"), account ? accountButton(account) : signInButton());
  if (account) remindToSave();
  followToken();
  const byId = Object.fromEntries(titles.map((title) => [title.id, title]));
  await show(page, { id, account, me: account?.name ?? null, titles: byId });
} catch (error) {
  const heading = { 401: "Sign in first", 403: "This is private", 404: "Not found" }[error.status];
  const remedy =
    error.status === 401 ? signIn() : h("p", {}, h("a", { href: "/" }, "Go to the home page"));
  const again = !heading && button("Try again", () => location.reload());
  fill(
    page,
    h(
      "div.sheet",
      {},
      h("h1", {}, heading ?? "Something went wrong"),
      problem(error),
      again,
      remedy,
    ),
  );
}
