// Registering, and signing in with a token.

import { get, keepToken, post, send } from "./api.js";
import { cannotSign } from "./crypto.js";
import { button, dialog, field, fill, form, h, quiet, submit } from "./dom.js";
import { addKeys, markUnsaved, readCredentials } from "./keys.js";

/** Adds what the service asks of a newcomer. A tournament's link may bring the code along. */
async function fitToService(register) {
  const { registration } = await get("/v1/registration");
  if (registration === "closed") {
    fill(register, register.firstChild, quiet("Ask this service's operator for a token."));
  } else if (registration !== "open") {
    const linked = registration === "roster" && location.pathname.startsWith("/tournaments/");
    const value = (linked && new URLSearchParams(location.hash.slice(1)).get("invitation")) || "";
    const code = h("input", { name: "invitation", required: true, autocomplete: "off", value });
    register.querySelector("button").before(field("Your invitation code", code));
  }
}

export function signIn() {
  const register = form(
    async ({ name, invitation }) => {
      keepToken((await post("/v1/players", { name: name.trim(), invitation })).token);
      markUnsaved();
      location.reload();
    },
    h("h2", {}, "New here?"),
    field(
      "Your name",
      h("input", { name: "name", required: true, maxlength: 64, autocomplete: "username" }),
    ),
    submit("Register"),
  );
  fitToService(register).catch(() => {}); // Registering then says what is wrong.
  const known = form(
    async ({ token: typed, saved }) => {
      const { token, seeds } = readCredentials(saved.name ? await saved.text() : typed);
      const account = await send("GET", "/v1/me", undefined, { Authorization: `Bearer ${token}` });
      if (!cannotSign) await addKeys(account.name, seeds, account.key);
      keepToken(token);
      location.reload();
    },
    h("h2", {}, "Been here before?"),
    field("Your token", h("input", { name: "token", type: "password" })),
    field("Or the file that you saved", h("input", { name: "saved", type: "file" })),
    submit("Sign in", "plain"),
  );
  const cards = [register, known].map((each) => h("section.card", {}, each));
  return h("div.pair.sign-in", {}, cards);
}

export const signInButton = () =>
  button("Sign in or register", () => dialog("Sign in or register", signIn()), "who");
