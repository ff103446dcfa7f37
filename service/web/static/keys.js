// A player's signing keys. They leave this browser only in the file that the player saves.

import { send, token } from "./api.js";
import { cannotSign, publicKey, randomHex } from "./crypto.js";

const MARK = "hexlog-key:";
const UNSAVED = "hexlog-token-unsaved";

const place = (player) => `hexlog-keys-${player}`;
/** Each has its `seed` and its public `key`. The present one is first. */
const ring = (player) => JSON.parse(localStorage.getItem(place(player))) ?? [];

export const presentKey = (player) => (cannotSign ? undefined : ring(player)[0]?.key);
export const seedOf = (player, key) =>
  cannotSign ? undefined : ring(player).find((each) => each.key === key)?.seed;
export const forgetKeys = (player) => localStorage.removeItem(place(player));

export const isUnsaved = () => Boolean(localStorage.getItem(UNSAVED));
export const markUnsaved = () => localStorage.setItem(UNSAVED, "yes");
export const markSaved = () => localStorage.removeItem(UNSAVED);

/** Older keys stay, since a running game may still want one. */
export async function addKeys(player, seeds, published) {
  const added = [];
  for (const seed of new Set(seeds)) added.push({ seed, key: await publicKey(seed) });
  const all = [...added, ...ring(player).filter(({ seed }) => !seeds.includes(seed))];
  all.sort((a, b) => (b.key === published) - (a.key === published));
  localStorage.setItem(place(player), JSON.stringify(all));
}

const publish = (player) => send("PUT", "/v1/me/key", { key: presentKey(player) });

export async function makeKey(player) {
  await addKeys(player, [randomHex(32)]);
  markUnsaved();
  await publish(player);
}

/** Gives a key to an account that has published none. */
export async function provideKey(account) {
  if (account.key || cannotSign) return;
  await (presentKey(account.name) ? publish : makeKey)(account.name);
  account.key = presentKey(account.name);
}

/** The text that `hexlog account --export` prints and `hexlog login` reads. */
export const writeCredentials = (player) =>
  [token(), ...ring(player).map(({ seed }) => MARK + seed), ""].join("\n");

/** A text box drops the line breaks, so they are not needed. */
export function readCredentials(text) {
  const [first, ...seeds] = text.split(MARK).map((part) => part.trim());
  if (!/^[\w-]+$/.test(first) || /[0-9a-f]{64}/i.test(first))
    throw new Error("That is not a token. One begins with hexlog_.");
  if (!seeds.every((seed) => /^[0-9a-f]{64}$/.test(seed)))
    throw new Error(`A key is damaged: ${MARK} is followed by 64 hex digits.`);
  return { token: first, seeds };
}
