// Controls that several tools share.

import { fill, h } from "../dom.js";

/** Buttons of which one is pressed. Each option is a value and its label. */
export function switcher(label, options, choose, first = options[0][0]) {
  const element = h("div.row", { role: "group", "aria-label": label });
  const press = (chosen) => {
    element.value = chosen;
    options.forEach(([value], n) => (element.children[n].ariaPressed = value === chosen));
  };
  element.choose = (value) => {
    press(value);
    choose?.(value);
  };
  const one = ([value, text]) =>
    h("button.chip", { type: "button", onclick: () => element.choose(value) }, text);
  fill(element, options.map(one));
  press(first);
  return element;
}

/** A value to draw with: one of those that `show` offers, or any that is typed. */
export function palette(column, changed) {
  const free = !column.choices.length;
  const input = h("input", { maxlength: 100, oninput: () => choose(input.value) });
  const swatches = h("div.row.swatches", { role: "group", "aria-label": column.name });
  const hint = column.kind === "words" ? "Or type one, or several" : "Or type one";
  const element = h("div", {}, swatches, free && h("label.field", {}, h("span", {}, hint), input));
  let offered;
  function choose(value) {
    input.value = value;
    for (const each of swatches.children) each.ariaPressed = each.value === element.value();
    changed?.();
  }
  element.value = () => input.value.trim().replace(/\s+/g, " ");
  element.show = (values, colour) => {
    if (offered === values.join()) return;
    const swatch = (value) => {
      const sample = h("span.sample");
      sample.style.background = value ? colour(value) : "none";
      const properties = { type: "button", value, onclick: () => choose(value) };
      return h("button.chip", properties, sample, value || "none");
    };
    fill(swatches, values.map(swatch));
    choose(offered === undefined ? (values[0] ?? "") : input.value);
    offered = values.join();
  };
  return element;
}

/** An input for one cell. `list` is the id of its suggestions. */
export function cell(column, text, properties) {
  const input = h("input", { type: column.kind === "flag" && "checkbox", ...properties });
  showCell(input, text);
  return input;
}

export function showCell(input, text) {
  if (input.type === "checkbox") input.checked = Boolean(text);
  else input.value = text;
}

export function cellText(column, input) {
  if (column.kind === "flag") return input.checked ? "yes" : "";
  return tidy(column, input.value);
}

export function tidy(column, typed) {
  const text = typed.trim().replace(/\s+/g, " ");
  if (column.kind === "flag") return /^(no?|false|0|-|)$/i.test(text) ? "" : "yes";
  return column.kind === "hex" && /^\d{3}$/.test(text) ? `0${text}` : text;
}

export const suggestions = (id, values) =>
  h(
    "datalist",
    { id },
    values.map((value) => h("option", { value })),
  );

/** A button that asks for files, and hands them to `work`. */
export function chooser(label, properties, work) {
  const said = h("div");
  const input = h("input", { type: "file", hidden: true, "aria-label": label, ...properties });
  input.addEventListener("change", async () => {
    fill(said);
    try {
      if (input.files.length) await work([...input.files]);
    } catch (error) {
      fill(said, h("p.problem", { role: "alert" }, error.message));
    }
    input.value = "";
  });
  const open = h("button.plain", { type: "button", onclick: () => input.click() }, label);
  return h("div", {}, h("div.row", {}, open, input), said);
}
