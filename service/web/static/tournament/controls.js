// The fields that a tournament's forms share, and the dialog in which a command is given.

import {
  button,
  dialog,
  field,
  fill,
  form,
  h,
  loading,
  problem,
  refocus,
  select,
  submit,
} from "../dom.js";
import { capital, sideName, spaced } from "../words.js";

export const numberOrNull = (typed) => (typed ? Number(typed) : null);
export const textOrNull = (typed) => typed?.trim() || null;

export const numberInput = (name, min, max, more) =>
  h("input", { name, type: "number", min, max, ...more });
export const nameInput = (name, more) =>
  h("input", { name, maxlength: 64, pattern: ".*\\S.*", autocomplete: "off", ...more });

export const playerField = (label) => field(label, nameInput("player", { required: true }));
export const ratingField = (label, value) =>
  field(label, numberInput("rating", 0, 9999, { value }));
export const areaIdField = (label, value) =>
  field(label, h("input", { name: "area_id", maxlength: 32, value }));

export const reasonsField = (required) =>
  field(
    required ? "Your reasons, for the record" : "Your reasons, if you wish, for the record",
    h("textarea", { name: "reasons", rows: 2, maxlength: 10_000, required }),
  );

export function chosen(control, value) {
  control.value = value ?? "";
  return control;
}

export function sideField(title, sides, value) {
  const wishes = [["", "Either"], ...sides.map((side) => [side, capital(sideName(title, side))])];
  return field("Preferred side", chosen(select({ name: "side" }, wishes), value));
}

/** A title with no map has no scenarios of its own, so its director names them. */
export function scenarioControl(title, name, blank) {
  if (!title.map) return nameInput(name, { placeholder: blank });
  const offered = Object.keys(title.scenarios).map((id) => [id, spaced(id)]);
  return select({ name }, blank ? [["", blank], ...offered] : offered);
}

/** Rows that the user adds and removes. `fields` makes one, from an `initial` value if it has one. */
export function repeated(legend, adding, fields, initial = []) {
  const rows = h("ol.repeated");
  const changed = () => rows.dispatchEvent(new Event("change", { bubbles: true }));
  function append(value) {
    const remove = button("Remove", () => (row.remove(), add.focus(), changed()));
    const row = h("li", {}, h("div.row.tight", {}, fields(value), remove));
    rows.append(row);
    return row;
  }
  const add = button(adding, () => (append().querySelector("input, select").focus(), changed()));
  initial.forEach(append);
  return h("fieldset", {}, legend && h("legend", {}, legend), rows, add);
}

/** A form's values by name. `all` gives those of a name that is repeated. */
export function valuesOf(element) {
  const data = new FormData(element);
  return { ...Object.fromEntries(data), all: (name) => data.getAll(name).map((v) => v.trim()) };
}

/** One of many like buttons, which tells a screen reader what it is for. */
export const buttonFor = (subject, label, work, kind) =>
  Object.assign(button(label, work, kind), { ariaLabel: `${label}: ${subject}` });

/** A dialog that gives the focus back, though a refresh has replaced the button that opened it. */
export function returningDialog(heading, ...content) {
  const opener = document.activeElement;
  const part = opener.closest(".redrawn");
  const box = dialog(heading, content);
  box.addEventListener("close", () => {
    if (part && !opener.isConnected && !document.querySelector("dialog[open]"))
      refocus(part, opener);
  });
  return box;
}

/** A dialog of buttons that each open another. `buttons` gets the function that makes one. */
export function menu(heading, buttons) {
  const leaving = (work) => () => (box.close(), work());
  const box = returningDialog(heading, buttons(leaving));
}

/** Asks for a command. `effect` says what it will do, and follows the form's choices and the
 * tournament. If someone else changes that meanwhile, the next press sends nothing. `send` returns
 * the words that say it is done. */
export function ask(session, heading, { fields, effect, label, send }) {
  const told = h("div.effect", { "aria-live": "polite" }, loading());
  let [telling, overtaken] = [Promise.resolve(), false];
  const words = async (values) => effect(values);
  function tell(byAnother) {
    const values = valuesOf(element);
    telling = telling.then(async () => {
      const fresh = h("div", {}, await words(values).catch(problem));
      if (fresh.textContent === told.textContent) return;
      overtaken ||= byAnother;
      fill(told, fresh);
    });
  }
  const follow = () => tell(true);
  async function confirmed() {
    await session.refresh();
    await telling;
    if (overtaken) {
      overtaken = false;
      throw new Error("The tournament has changed, so nothing was sent. Read this again first.");
    }
    session.removeEventListener("view", follow);
    try {
      session.say(await send(valuesOf(element)));
      box.close();
    } catch (error) {
      if (box.open) session.addEventListener("view", follow);
      tell(false);
      throw error;
    }
  }
  const element = form(confirmed, fields, told, submit(label));
  element.addEventListener("change", () => tell(false));
  const box = returningDialog(heading, element);
  element.querySelector("input, select, textarea")?.focus();
  session.addEventListener("view", follow);
  box.addEventListener("close", () => session.removeEventListener("view", follow));
  tell(false);
}

/** For `ask`: sends the command that is made of the form's values. */
export const ordering = (session, command, done) => async (values) => {
  await session.order(command(values));
  return done;
};
