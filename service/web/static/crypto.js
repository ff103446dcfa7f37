// The record format's hashes and signatures, by WebCrypto. Bytes go in and come out as hex.

const ED25519 = "Ed25519";
/** What stands before the seed in a PKCS #8 key (RFC 8410). */
const PKCS8 = "302e020100300506032b657004220420";

const hex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
const raw = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
const encoded = (value) => new TextEncoder().encode(canon(value));
const privateKey = (seed) =>
  crypto.subtle.importKey("pkcs8", raw(PKCS8 + seed), ED25519, true, ["sign"]);

export const randomHex = (bytes = 16) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

/** RFC 8785, for a value as JSON.parse gives it. */
export function canon(value) {
  if (Array.isArray(value)) return `[${value.map(canon).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.keys(value)
    .sort()
    .map((name) => `${JSON.stringify(name)}:${canon(value[name])}`);
  return `{${members.join(",")}}`;
}

export const sha256 = async (bytes) => hex(await crypto.subtle.digest("SHA-256", raw(bytes)));
export const digest = async (value) => hex(await crypto.subtle.digest("SHA-256", encoded(value)));
export const fingerprint = async (key) => (await sha256(key)).slice(0, 20).match(/.{4}/g).join(" ");

export async function publicKey(seed) {
  const { x } = await crypto.subtle.exportKey("jwk", await privateKey(seed));
  const bytes = atob(x.replaceAll("-", "+").replaceAll("_", "/"));
  return hex(Uint8Array.from(bytes, (each) => each.charCodeAt(0)));
}

export const sign = async (seed, value) =>
  hex(await crypto.subtle.sign(ED25519, await privateKey(seed), encoded(value)));

/** A malformed key or signature does not hold. */
export async function holds(key, signature, value) {
  if (!/^[0-9a-f]{64}$/.test(key) || !/^[0-9a-f]{128}$/.test(signature)) return false;
  return crypto.subtle
    .importKey("raw", raw(key), ED25519, false, ["verify"])
    .then((imported) => crypto.subtle.verify(ED25519, imported, raw(signature), encoded(value)))
    .catch(() => false);
}

async function hindrance() {
  if (!isSecureContext) return "the page came over plain HTTP, and not HTTPS";
  return publicKey(randomHex(32)).then(
    () => null,
    () => "it has no Ed25519 in WebCrypto",
  );
}

const hindered = await hindrance();
/** Why nothing can be signed or verified here, as a sentence; null if it can. */
export const cannotSign = hindered && `This browser cannot sign: ${hindered}.`;
