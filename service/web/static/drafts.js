// Text that is typed and not yet sent.

import { h } from "./dom.js";

const PREFIX = "hexlog-draft-";

const places = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

export const hasDrafts = () => places().length > 0;
export const forgetDrafts = () => places().forEach((key) => localStorage.removeItem(key));

/** Its text outlasts a reload, until it has been sent or its writer signs out. */
export function draft(session, name, properties) {
  const key = `${PREFIX}${session.id}-${session.me}-${name}`;
  const keep = (text) => (text ? localStorage.setItem(key, text) : localStorage.removeItem(key));
  // Without autocomplete, the browser keeps no copy of its own.
  const box = h("textarea", { name, required: true, autocomplete: "off", ...properties });
  box.value = localStorage.getItem(key) ?? "";
  box.addEventListener("input", () => keep(box.value));
  box.set = (text) => keep((box.value = text ?? ""));
  return box;
}
