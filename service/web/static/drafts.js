// Text that is typed and not yet sent.

import { h } from "./dom.js";

/** Its text outlasts a reload, until it has been sent. */
export function draft(session, name, properties) {
  const key = `hexlog-draft-${session.id}-${session.me}-${name}`;
  const box = h("textarea", { name, required: true, ...properties }, localStorage.getItem(key));
  box.addEventListener("input", () => localStorage.setItem(key, box.value));
  box.set = (value) =>
    value
      ? localStorage.setItem(key, (box.value = value))
      : ((box.value = ""), localStorage.removeItem(key));
  return box;
}
