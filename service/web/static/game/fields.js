// The controls for an order's fields, as the service describes them. They know nothing of a title.

import { field as labelled, fill, h, select } from "../dom.js";

const MOST_BOXES = 12;
const MOST_UNFOLDED = 2;

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const read = (order, name) => name.split(".").reduce((part, key) => part?.[key], order);

function write(order, name, value) {
  const [key, ...inner] = name.split(".");
  if (inner.length) write((order[key] ??= {}), inner.join("."), value);
  else if (value === undefined) delete order[key];
  else order[key] = value;
}

const isRequired = (field) => field.blank === undefined;

/** Whether there is more than one thing that it could be. */
export const isOpen = (field) =>
  Boolean(field.any_hex || field.each) ||
  field.options?.length > (isRequired(field) || field.several ? 1 : 0);

/** With what is `given`, and for each field that needs a value its `preferred` option or the first. */
export function startOrder(fields, given = {}, preferred = {}) {
  const order = {};
  for (const [name, value] of Object.entries(given)) write(order, name, value);
  for (const field of fields.filter((each) => isRequired(each) && each.options)) {
    const { value } =
      field.options.find((each) => each.value === preferred[field.name]) ?? field.options[0];
    if (!field.several) write(order, field.name, value);
    else if (!isOpen(field)) write(order, field.name, [value]);
  }
  return order;
}

/** The first field that still needs a value. A listed command may leave out its first option. */
export function lacking(fields, order) {
  for (const field of fields) {
    const value = read(order, field.name);
    const implied = !field.several && field.options;
    if (isRequired(field) && !implied && (value ?? "").length === 0) return field;
    const rows = field.each ? [value ?? []].flat() : [];
    const inner = rows.map((row) => lacking(field.each, row)).find(Boolean);
    if (inner) return inner;
  }
}

export class FieldControls {
  element = h("div.fields");
  #unfolded = false;

  /** `pick` has a field's values clicked on the map, and `changed` hears of every change. */
  constructor(picker, pick, changed) {
    Object.assign(this, { picker, pick, changed });
  }

  /** The controls edit `order`. A field that is emptied goes back to what is `given`. */
  show(order, fields, given = {}) {
    Object.assign(this, { order, fields, given });
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const open = fields.filter(isOpen);
    const minor = open.filter((field) => field.minor);
    const folded = minor.length > MOST_UNFOLDED ? minor : [];
    const controls = (some) => some.map((field) => this.#control(order, field, field.label));
    const ontoggle = ({ target }) => (this.#unfolded = target.open);
    fill(
      this.element,
      controls(open.filter((field) => !folded.includes(field))),
      folded.length > 0 &&
        h(
          "details",
          { open: this.#unfolded, ontoggle },
          h("summary", { "data-key": "more" }, "More options"),
          controls(folded),
        ),
    );
    if (focused) this.focus(focused.dataset.key);
  }

  /** The control with this key or, if it has gone, one of the same field. */
  focus(key) {
    const all = [...this.element.querySelectorAll("[data-key]")];
    const field = (each) => each.split("|")[0];
    (
      all.find(({ dataset }) => dataset.key === key) ??
      all.findLast(({ dataset }) => field(dataset.key) === field(key))
    )?.focus();
  }

  #control(order, field, key) {
    const set = (value) => {
      const empty = value === undefined || (field.several && !value.length);
      write(order, field.name, empty ? this.given[field.name] : value);
      this.show(this.order, this.fields, this.given);
      this.changed();
    };
    const value = read(order, field.name);
    if (!field.several && !field.each) return this.#one(field, key, value, set);
    const values = [value ?? []].flat();
    const boxes = !field.ranked && !field.any_hex && field.options?.length <= MOST_BOXES;
    const parts = field.each
      ? this.#rows(field, key, values, (rows) => set(field.several ? rows : rows[0]))
      : boxes
        ? this.#boxes(field, key, values, set)
        : this.#list(field, key, values, set);
    const blank = !values.length && field.blank && h("span.quiet", {}, `: ${field.blank}`);
    return h("fieldset", {}, h("legend", {}, field.label, blank), parts);
  }

  #options({ options = [], any_hex: anyHex }) {
    return anyHex ? [...options, ...this.picker.hexes] : options;
  }

  #button(key, words, onclick, label) {
    return h("button.plain", { type: "button", "data-key": key, "aria-label": label, onclick }, words);
  }

  #onMap(field, key, values, set) {
    const pick = async () => {
      set(await this.pick(field, values));
      this.focus(`${key}|map`);
    };
    return (
      this.picker?.serves(field) &&
      this.#button(`${key}|map`, "On the map", pick, `On the map: ${field.label}`)
    );
  }

  #one(field, key, value, set) {
    const options = this.#options(field);
    const chosen = options.findIndex((option) => same(option.value, value));
    const blank = field.blank ?? (chosen < 0 && !field.options && "Choose…");
    const onchange = ({ target }) => set(options[target.value]?.value);
    const menu = select({ "data-key": key, onchange }, [
      ...(blank ? [["", blank]] : []),
      ...options.map(({ label }, n) => [n, label]),
    ]);
    if (chosen >= 0) menu.value = chosen;
    const onMap = this.#onMap(field, key, chosen < 0 ? [] : [value], ([picked]) => set(picked));
    return h("div.row.tight", {}, labelled(field.label, menu), onMap);
  }

  #boxes({ options }, key, values, set) {
    return options.map(({ value, label }) => {
      const others = values.filter((each) => each !== value);
      const box = h("input", {
        type: "checkbox",
        "data-key": `${key}|${value}`,
        checked: values.includes(value),
        onchange: ({ target }) => set(target.checked ? [...others, value] : others),
      });
      return h("label.check", {}, box, label);
    });
  }

  /** A menu that adds on change would add each item that the arrow keys pass, so it has a button. */
  #list(field, key, values, set) {
    const options = this.#options(field);
    const item = (value) => {
      const label = options.find((option) => option.value === value)?.label ?? value;
      const remove = () => set(values.filter((each) => each !== value));
      return h("li", {}, label, this.#button(`${key}|${value}`, "×", remove, `Remove ${label}`));
    };
    const left = options.filter(({ value }) => !values.includes(value));
    const menu = select(
      { "data-key": key, "aria-label": field.label },
      left.map(({ label }, n) => [n, label]),
    );
    const add = () => set([...values, left[menu.value].value]);
    return [
      values.length > 0 && h(field.ranked ? "ol.chosen" : "ul.chosen", {}, values.map(item)),
      left.length > 0 &&
        h(
          "div.row.tight",
          {},
          menu,
          this.#button(`${key}|add`, "Add", add, `Add to: ${field.label}`),
          this.#onMap(field, key, values, set),
        ),
    ];
  }

  #rows(field, key, rows, set) {
    const row = (each, n) =>
      h(
        "div.item",
        {},
        field.each.map((inner) => this.#control(each, inner, `${key} ${n} ${inner.label}`)),
        this.#button(`${key}|${n}`, "Remove", () => set(rows.toSpliced(n, 1))),
      );
    const add = () => set([...rows, startOrder(field.each)]);
    const room = field.several || !rows.length;
    const words = rows.length ? "Add another" : "Add one";
    return [rows.map(row), room && this.#button(`${key}|add`, words, add, `${words}: ${field.label}`)];
  }
}
