// The token's life in this browser: whose it is, saving it, replacing it and leaving it.

import { TOKEN, forgetToken, get, keepToken, post, save, token } from "./api.js";
import { randomHex } from "./crypto.js";
import { button, h } from "./dom.js";
import { forgetDrafts, hasDrafts } from "./drafts.js";
import { forgetKeys, isUnsaved, markSaved, markUnsaved, writeCredentials } from "./keys.js";

/** The key of a request for a new token, until it is answered: only a retry can fetch that one. */
const REPLACING = "hexlog-token-replacing";

export async function replaceToken() {
  const key = localStorage.getItem(REPLACING) ?? randomHex();
  localStorage.setItem(REPLACING, key);
  const answer = await post("/v1/me/token", undefined, { "Idempotency-Key": key });
  keepToken(answer.token);
  localStorage.removeItem(REPLACING);
  markUnsaved();
  remindToSave();
  return answer;
}

/** The account as it stands now. */
export async function ownAccount() {
  try {
    return await get("/v1/me");
  } catch (error) {
    if (error.status !== 401) throw error;
    if (localStorage.getItem(REPLACING)) return replaceToken().then(() => get("/v1/me"));
    error.message =
      "This browser's token has been replaced, and no longer works. Reload the page, and sign " +
      "in with the new one.";
    throw error;
  }
}

/** Null for a stranger. A dead token goes, but the keys and drafts wait for the new one. */
export async function identify() {
  try {
    return token() ? await ownAccount() : null;
  } catch (error) {
    if (error.status !== 401) throw error;
    forgetToken();
    localStorage.removeItem(REPLACING);
    return null;
  }
}

export const saveButton = (kind) =>
  button(
    "Save my token",
    async () => {
      const { name } = await ownAccount();
      save(new Blob([writeCredentials(name)]), "hexlog-token.txt");
      markSaved();
      remindToSave();
    },
    kind,
  );

/** Above every page, for as long as there is something to save. */
export function remindToSave() {
  document.querySelector(".unsaved")?.remove();
  if (!isUnsaved()) return;
  const words =
    "Save your token and signing key. They are your only way back in, and nobody can give you a copy.";
  const label = { "aria-label": "Your token is not saved" };
  document.querySelector("main").before(h("aside.unsaved", label, h("p", {}, words), saveButton()));
}

export function signOut(player) {
  const losses = [
    isUnsaved() && "You have not saved your token and key, and will lose them.",
    hasDrafts() && "What you have typed in your games and not sent will be deleted.",
  ].filter(Boolean);
  if (losses.length && !confirm(`${losses.join(" ")} Sign out?`)) return;
  forgetDrafts();
  forgetKeys(player);
  markSaved();
  localStorage.removeItem(REPLACING);
  forgetToken();
  location.assign("/");
}

/** No other tab, nor the Back button, may go on showing the view of a player who has left. */
export function followToken() {
  const shownTo = token();
  addEventListener("storage", ({ key }) => key === TOKEN && location.reload());
  addEventListener("pageshow", () => token() !== shownTo && location.reload());
}
