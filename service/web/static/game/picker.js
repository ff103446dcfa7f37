// Picking the value of a field on the map, while its dialog stands aside.

import { button, fill, h } from "../dom.js";

export class Picker {
  /** While a value is wanted: what to do with a click. */
  take = null;
  #marks = [];

  constructor(session, map) {
    Object.assign(this, { session, map });
  }

  /** The map's hexes as a field's options, named places first. */
  get hexes() {
    const all = [...this.map.hexes.values()].sort((a, b) => a.hex.localeCompare(b.hex));
    const places = all.filter(({ name }) => name).sort((a, b) => a.name.localeCompare(b.name));
    return [
      ...places.map(({ hex, name }) => ({ value: hex, label: `${name} (${hex})` })),
      ...all.map(({ hex }) => ({ value: hex, label: hex })),
    ];
  }

  /** Of a unit or a hex. */
  #hexOf(value) {
    if (this.map.hexes.has(value)) return value;
    return this.session.scene.units.find(({ id }) => id === value)?.hex;
  }

  serves({ any_hex: anyHex, options = [] }) {
    return anyHex || options.some(({ value }) => this.#hexOf(value));
  }

  /** The counter that was clicked, or else its hex, or else any unit there that will do. */
  #valueAt({ any_hex: anyHex, options = [] }, { hex, unit }) {
    const values = options.map(({ value }) => value);
    if (values.includes(unit)) return unit;
    return anyHex && hex ? hex : values.find((value) => hex && this.#hexOf(value) === hex);
  }

  #mark(field, picked) {
    const outlines = (values, kind) =>
      [...new Set(values.map((value) => this.#hexOf(value)))]
        .filter(Boolean)
        .map((hex) => this.map.outline(hex, kind));
    for (const mark of this.#marks) mark.remove();
    const offered = (field.options ?? []).map(({ value }) => value);
    this.#marks = [...outlines(offered, "pickable"), ...outlines(picked, "picked")];
    this.map.layers.labels.append(...this.#marks);
  }

  /** The values, in the order of their clicks. A second click takes one out of a list. */
  pick(field, already) {
    const { svg } = this.map;
    let picked = already;
    return new Promise((resolve) => {
      const said = h("span", { role: "status" });
      const show = () => {
        const so = picked.length && field.several ? picked.join(", ") : "click on the map";
        fill(said, h("strong", {}, field.label), `: ${so}`);
        this.#mark(field, picked);
      };
      const finish = () => {
        this.take = null;
        removeEventListener("keydown", escape);
        this.#mark({}, []);
        svg.classList.remove("picking");
        bar.remove();
        resolve(picked);
      };
      const done = button(field.several ? "Done" : "Back", finish, "primary");
      const bar = h("div.picker");
      const escape = (event) => event.key === "Escape" && (event.preventDefault(), finish());
      addEventListener("keydown", escape);
      this.take = (click) => {
        const value = this.#valueAt(field, click);
        if (value === undefined) return;
        const others = field.several ? picked.filter((each) => each !== value) : [];
        picked = field.several && picked.includes(value) ? others : [...others, value];
        field.several ? show() : finish();
      };
      svg.classList.add("picking");
      svg.after(fill(bar, said, done));
      show();
      done.focus({ preventScroll: true });
      svg.scrollIntoView({ block: "nearest" });
    });
  }
}
