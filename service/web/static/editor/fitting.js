// The tool that loads a picture and fits the grid to it.

import { button, field, fill, fold, form, h, quiet, select, submit } from "../dom.js";
import { spaced } from "../words.js";
import { chooser, tidy } from "./controls.js";
import { FEWEST_POINTS, fit as fitted, likeliestLayout } from "./fit.js";
import { Grid, isHex } from "./grid.js";
import { limitsInWords, readPicture } from "./picture.js";

/** In hex widths. */
const CLOSE = 0.1;
const ENOUGH_POINTS = 6;

export function fitting(editor) {
  const { draft, format } = editor;
  let clicked = null;
  const number = h("input", { name: "hex", inputmode: "numeric", autocomplete: "off" });
  const asking = form(
    () => {
      const hex = tidy({ kind: "hex" }, number.value);
      if (!isHex(hex)) throw new Error("Type the number that is printed in it, such as 0905.");
      const point = { ...clicked, hex };
      clicked = null;
      draft.change((set) => (set.points = [...set.points.filter((p) => p.hex !== hex), point]));
      editor.refresh();
    },
    field("The number of that hex", h("div.row.tight", {}, number, submit("Add"))),
  );
  const progress = h("div");
  const layout = Object.entries(format.grid).map(([key, values]) => {
    const onchange = ({ target }) => draft.change((set) => (set.settings.grid[key] = target.value));
    return select({ name: key, onchange }, values);
  });
  const load = chooser("Load a picture", { accept: "image/png,image/jpeg" }, async ([file]) => {
    const picture = await readPicture(file, format);
    clicked = null;
    draft.change((set) => Object.assign(set, { picture, points: set.picture ? [] : set.points }));
  });

  const lines = () => (editor.grid.pointy ? "rows" : "columns");
  /** With even lines at one side of the map and odd at the other, a shear hides a wrong stagger. */
  function staggerIsOpen() {
    const { settings, points } = draft.set;
    const fits = (stagger) =>
      fitted(new Grid({ ...settings.grid, stagger }), points)?.worst <= CLOSE;
    return format.grid.stagger.every(fits);
  }

  function verdict() {
    const { points, picture } = draft.set;
    const { fit } = editor;
    if (!picture)
      return quiet(`A scan or photograph, as PNG or JPEG, of up to ${limitsInWords(format)}.`);
    const say = (...words) => h("p.fit", { role: "status" }, words);
    if (points.length < FEWEST_POINTS)
      return say(
        "Zoom in on each corner of the map, click the centre of a hex, and type its number. ",
        `${FEWEST_POINTS - points.length} more to go.`,
      );
    if (fit && !fit.mirrored && points.length === FEWEST_POINTS)
      return say("The grid is fitted. Any four hexes fit, so add two more to test it.");
    if (fit && !fit.mirrored && fit.worst <= CLOSE)
      return [
        say(`The grid is fitted: no point is over ${fit.worst.toFixed(2)} of a hex out.`),
        quiet(
          staggerIsOpen()
            ? `They do not show which ${lines()} are staggered. Add a hex beside a corner, in the next of them.`
            : "To take the stand-ins off it, go on to Hexes, and wipe the map.",
        ),
      ];
    const better = points.length >= ENOUGH_POINTS && likeliestLayout(format.grid, points, CLOSE);
    const adopt = () => draft.change((set) => (set.settings.grid = better));
    const trouble = !fit
      ? "These points fit no grid. Check their numbers, and choose hexes that are not in a line."
      : fit.mirrored
        ? "The grid fits only as a mirror image. Check the numbers, and how the hexes are numbered."
        : `A point is ${fit.worst.toFixed(2)} of a hex out. Check the numbers, and that the map lay flat.`;
    return h(
      "div.notice",
      {},
      say(trouble),
      better && button("Use the numbering that fits these points", adopt, "link"),
    );
  }

  const pointItem = ({ hex }, n) =>
    h(
      "li",
      {},
      `${hex} `,
      !editor.hexes.has(hex) && "(not yet on the map) ",
      editor.fit &&
        draft.set.points.length > FEWEST_POINTS &&
        `(${editor.fit.errors[n].toFixed(2)} out) `,
      button("Remove", () => draft.change((set) => set.points.splice(n, 1)), "link"),
    );
  const drop = () => draft.change((set) => Object.assign(set, { picture: null, points: [] }));

  return {
    clicks: true,
    controls: [
      load,
      asking,
      progress,
      fold(
        "How the hexes are numbered",
        layout.map((each) => field(spaced(each.name.replace("_", " ")), each)),
      ),
    ],
    pins: () => [...draft.set.points, ...(clicked ? [clicked] : [])],
    refresh() {
      asking.hidden = !clicked || !draft.set.picture;
      for (const each of layout) each.value = draft.set.settings.grid[each.name];
      fill(
        progress,
        verdict(),
        h("ul", {}, draft.set.points.map(pointItem)),
        draft.set.picture && h("div.row", {}, button("Remove the picture", drop, "link")),
      );
    },
    finish({ points: [pixel] }) {
      const { bitmap, fit, grid } = editor;
      const [x, y] = pixel.map(Math.round);
      if (!bitmap || x < 0 || y < 0 || x >= bitmap.width || y >= bitmap.height) return;
      clicked = { hex: "?", x, y };
      asking.hidden = false;
      number.value = (fit && grid.at(fit.toGrid(pixel)).hex) ?? "";
      number.focus({ preventScroll: true });
      number.select();
    },
  };
}
