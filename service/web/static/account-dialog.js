// The dialog under the player's name.

import { post, send } from "./api.js";
import { button, dialog, eventually, field, fill, form, h, quiet, submit } from "./dom.js";
import { keyNotice, keyPrint, newKeyButton } from "./key-controls.js";
import { ownAccount, replaceToken, saveButton, signOut } from "./token.js";

function tokenControls() {
  const said = h("div", { role: "status" });
  async function replace() {
    const question =
      "Replace your token? The old one stops working at once, on every device and in every " +
      "file that you have saved.";
    if (!confirm(question)) return;
    const { warning } = await replaceToken();
    fill(said, h("p.notice", {}, "You have a new token. Save it now. ", warning));
  }
  return [
    h("p", {}, "It signs you in on another device. Your key is saved with it."),
    h("div.row", {}, saveButton(), button("Replace my token", replace)),
    said,
  ];
}

const keyControls = (account) =>
  keyNotice(account) ?? [
    account.key && h("p", {}, "Its fingerprint is ", keyPrint(account.key), "."),
    h("div.row", {}, newKeyButton(account.name)),
  ];

function mailControls(account) {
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

export function accountButton({ name }) {
  const sections = (account) => [
    h("h3", {}, "Token"),
    tokenControls(),
    h("h3", {}, "Key"),
    keyControls(account),
    h("h3", {}, "Mail"),
    mailControls(account),
  ];
  const open = () =>
    dialog(
      name,
      eventually(ownAccount().then(sections)),
      h("h3", {}, "This browser"),
      quiet("Signing out removes your token, your key and all unsent text. A map's draft stays."),
      button("Sign out", () => signOut(name)),
    );
  return button(name, open, "who");
}
