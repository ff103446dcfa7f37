// What the forms of a game with no map are made of.

import { form, h, submit } from "../dom.js";

const NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;

export const nameBox = (name) =>
  h("input", { name, required: true, maxlength: 64, autocomplete: "off" });
export const numberBox = (name, value, limits) =>
  h("input", { name, type: "number", value, required: true, ...limits });
export const row = (...children) => h("div.row.tight", {}, children);

/** A deck, a choice or a sealed order is known by one plain word, so "Early War" is early-war. */
export function asName(typed) {
  const name = typed
    .normalize("NFKD")
    .replaceAll(/\p{M}|['’]/gu, "")
    .toLowerCase()
    .split(/[^\p{L}\p{N}._-]+/u)
    .filter(Boolean)
    .join("-");
  if (NAME.test(name)) return name;
  throw new Error("A name begins with a letter or a digit, and its letters are from A to Z.");
}

/** A form with a button for each of `made`, which makes a command of its values. A ticked value
 * is among the values' `ticked`. What was typed stays until the command has been played. */
export function orderForm(session, made, ...children) {
  async function send(values, pressed, element) {
    const ticked = new FormData(element).getAll("ticked");
    await session.command(await made[pressed.value]({ ...values, ticked }));
    for (const box of element.querySelectorAll("textarea")) box.set?.("");
    element.reset();
  }
  const buttons = Object.keys(made).map((words) => submit(words, "plain"));
  return form(send, children, h("div.row", {}, buttons));
}

export const otherSeats = ({ side }, { seats }) => seats.filter((each) => each !== side);
