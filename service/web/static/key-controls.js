// Showing a key, and getting one into a browser that lacks it.

import { get } from "./api.js";
import { cannotSign, fingerprint } from "./crypto.js";
import { button, field, fill, form, h, submit } from "./dom.js";
import { addKeys, makeKey, readCredentials, seedOf } from "./keys.js";

export function keyPrint(key) {
  const place = h("code.fingerprint");
  if (cannotSign) return fill(place, "(no fingerprint in this browser)");
  fingerprint(key).then((words) => fill(place, words));
  return place;
}

/** Takes the keys from the saved file, which must have the `wanted` one. */
export function keyLoader(player, wanted) {
  async function load({ saved }) {
    const { seeds } = readCredentials(await saved.text());
    await addKeys(player, seeds, (await get("/v1/me")).key);
    if (!seedOf(player, wanted))
      throw new Error("That file lacks the key. Save it again on the device that has the key.");
    location.reload();
  }
  return form(
    load,
    field("Your saved token file", h("input", { name: "saved", type: "file", required: true })),
    submit("Load my key", "plain"),
  );
}

export function newKeyButton(player) {
  const question =
    "Publish a new key in place of your old one? A game that has the old key still needs that " +
    "key, or a ruling that replaces it.";
  const renew = () => confirm(question) && makeKey(player).then(() => location.reload());
  return button("Make a new key", renew);
}

/** Says so if this browser cannot sign with the key that the account has published. */
export function keyNotice({ name, key }) {
  if (cannotSign) return h("p.notice", {}, `${cannotSign} It can play games that are not signed.`);
  if (!key || seedOf(name, key)) return null;
  return h(
    "div.notice",
    {},
    h(
      "p",
      {},
      "This browser does not hold your key ",
      keyPrint(key),
      ", so it cannot sign with it.",
    ),
    keyLoader(name, key),
    h("div.row", {}, newKeyButton(name)),
  );
}
