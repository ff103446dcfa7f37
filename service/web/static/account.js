import { forgetToken, get, keepToken, post, save, send } from "./api.js";
import { cannotSign } from "./crypto.js";
import { button, dialog, field, fill, form, h, quiet, submit } from "./dom.js";
import { keyNotice, keyPrint, newKeyButton } from "./key-controls.js";
import {
  addKeys,
  forgetKeys,
  isUnsaved,
  markSaved,
  markUnsaved,
  readCredentials,
  writeCredentials,
} from "./keys.js";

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
  return h("div.pair", {}, h("section.card", {}, register), h("section.card", {}, known));
}

function saveButton(player) {
  return button("Save my token", () => {
    save(new Blob([writeCredentials(player)]), "hexlog-token.txt");
    markSaved();
    document.querySelector(".unsaved")?.remove();
  });
}

export function tokenReminder(player) {
  const words = "Save your token and signing key: nobody can give you a copy of them. ";
  return isUnsaved() && h("p.notice.unsaved", {}, words, saveButton(player));
}

function mail(account) {
  const place = h("div");
  const show = ({ email, unconfirmed_email: unconfirmed, confirmation }) => {
    const change = form(
      async (values) => show(await send("PUT", "/v1/me/email", values)),
      field("E-mail address", h("input", { name: "email", inputmode: "email", required: true })),
      submit("Send me a code", "plain"),
    );
    const confirm = form(
      async (values) => show(await post("/v1/me/email/confirmation", values)),
      confirmation && h("p", {}, confirmation.detail),
      field(`The code for ${unconfirmed}`, h("input", { name: "code", required: true })),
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
    const question = "You have not saved your token and key, and will lose them. Sign out?";
    if (isUnsaved() && !confirm(question)) return;
    forgetToken();
    forgetKeys(account.name);
    markSaved();
    location.assign("/");
  };
  const open = () =>
    dialog(
      account.name,
      h(
        "p",
        {},
        "Your token signs you in on another device, or in the hexlog program. Your key is saved with it.",
      ),
      h("div.row", {}, saveButton(account.name), button("Sign out", signOut)),
      h("h3", {}, "Key"),
      keyNotice(account) ?? [
        account.key && h("p", {}, "Its fingerprint is ", keyPrint(account.key), "."),
        h("div.row", {}, newKeyButton(account.name)),
      ],
      h("h3", {}, "Mail"),
      mail(account),
    );
  return button(account.name, open, "who");
}
