import { forgetToken, get, keepToken, post, request, save, send, token } from "./api.js";
import { button, dialog, field, fill, form, h, quiet, submit } from "./dom.js";

const UNSAVED = "hexlog-token-unsaved";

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
      localStorage.setItem(UNSAVED, "yes");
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
    async (values) => {
      const typed = values.token.trim();
      if (!/^[\w-]+$/.test(typed)) throw new Error("That is not a token. One begins with hexlog_.");
      await request("GET", "/v1/me", undefined, { Authorization: `Bearer ${typed}` });
      keepToken(typed);
      location.reload();
    },
    h("h2", {}, "Been here before?"),
    field("Your token", h("input", { name: "token", type: "password", required: true })),
    submit("Sign in", "plain"),
  );
  return h("div.pair", {}, h("section.card", {}, register), h("section.card", {}, known));
}

function saveToken() {
  save(new Blob([`${token()}\n`]), "hexlog-token.txt");
  localStorage.removeItem(UNSAVED);
  document.querySelector(".unsaved")?.remove();
}

export function tokenReminder() {
  const words = "Your token is your only key, and only this browser has it. ";
  return (
    localStorage.getItem(UNSAVED) &&
    h("p.notice.unsaved", {}, words, button("Save my token", saveToken))
  );
}

function mail(account) {
  const place = h("div");
  const show = ({ email, unconfirmed_email: unconfirmed }) => {
    const change = form(
      async (values) => show(await send("PUT", "/v1/me/email", values)),
      field("E-mail address", h("input", { name: "email", type: "email", required: true })),
      submit("Send me a code", "plain"),
    );
    const confirm = form(
      async (values) => show(await post("/v1/me/email/confirmation", values)),
      field(
        `The code that was sent to ${unconfirmed}`,
        h("input", { name: "code", required: true }),
      ),
      submit("Confirm"),
    );
    const stop = button("Stop them", async () => show(await send("DELETE", "/v1/me/email")));
    const now = email
      ? h("p", {}, `Notices go to ${email}. `, stop)
      : quiet("You get no notices by mail.");
    fill(place, now, unconfirmed && confirm, change);
  };
  show(account);
  return place;
}

export function accountButton(account) {
  const signOut = () => {
    const unsaved = localStorage.getItem(UNSAVED);
    if (
      unsaved &&
      !confirm("You have not saved your token, and cannot sign in without it. Sign out?")
    )
      return;
    forgetToken();
    localStorage.removeItem(UNSAVED);
    location.assign("/");
  };
  const open = () =>
    dialog(
      account.name,
      h("p", {}, "Your token signs you in on another device, or with hexlog login."),
      h("div.row", {}, button("Save my token", saveToken), button("Sign out", signOut)),
      h("h3", {}, "Mail"),
      mail(account),
    );
  return button(account.name, open, "who");
}
