// The draft as a map: its grid, its fit to the picture, and the tool in hand.

import { h } from "../dom.js";
import { Canvas } from "./canvas.js";
import { draw } from "./drawing.js";
import { fit } from "./fit.js";
import { properties, sheetOf } from "./format.js";
import { Grid, between, bounds, distance, isHex } from "./grid.js";
import { bitmapOf } from "./picture.js";

const UNPROJECTED = { toPicture: (point) => point, toGrid: (point) => point };
/** Hex widths between the points of a stroke, however fast the hand moved. */
const STEP = 0.1;
const LONGEST_MOVE = 150;

/**
 * A tool has `controls`, and may have `refresh()`, `finish(stroke)`, `marks(stroke)`, `pins()`
 * and the `layer` to colour the hexes by. If it `clicks` only, a drag moves the map.
 */
export class Editor {
  tool = {};
  faulty = new Set();
  opacity = 0.35;
  bitmap = null;
  readout = h("output.readout", { "aria-live": "off" });
  #shown;

  constructor(format, draft) {
    Object.assign(this, { format, draft, canvas: new Canvas(this) });
    this.sheet = sheetOf(format, "hexes");
    draft.addEventListener("change", () => this.refresh());
  }

  take(tool) {
    this.tool = tool;
    this.refresh();
  }

  refresh() {
    const { settings, sheets, points, picture } = this.draft.set;
    const rows = sheets[this.sheet.file].filter((row) => isHex(row.hex));
    this.hexes = new Map(rows.map((row) => [row.hex, row]));
    this.grid = new Grid(settings.grid);
    this.fit = fit(this.grid, points);
    if (picture !== this.picture) this.#decode(picture);
    this.showsPicture = Boolean(this.bitmap && (this.fit || this.tool.pins));
    this.projection = this.showsPicture ? this.fit : UNPROJECTED;
    const shown = this.showsPicture
      ? `${picture.size} ${this.bitmap.width}`
      : JSON.stringify(settings.grid);
    if (shown !== this.#shown) this.showAll();
    this.#shown = shown;
    this.tool.refresh?.();
    this.canvas.redraw();
  }

  async #decode(picture) {
    this.picture = picture;
    this.bitmap = null;
    const bitmap = picture && (await bitmapOf(picture));
    if (!bitmap || picture !== this.picture) return;
    this.bitmap = bitmap;
    this.refresh();
  }

  get layer() {
    return this.tool.layer ?? properties(this.sheet).find((column) => column.required);
  }

  showAll() {
    if (this.showsPicture)
      return this.canvas.showAll({
        x: 0,
        y: 0,
        width: this.bitmap.width,
        height: this.bitmap.height,
      });
    const hexes = this.hexes.size ? [...this.hexes.keys()] : ["0101", "3030"];
    const { x, y, width, height } = bounds(hexes.map((hex) => this.grid.centre(hex)));
    this.canvas.showAll({ x: x - 2, y: y - 2, width: width + 4, height: height + 4 });
  }

  goTo(hex) {
    if (this.projection) this.canvas.centre(this.projection.toPicture(this.grid.centre(hex)));
  }

  /** A stroke's points on the grid, close together. */
  trail(pixels) {
    const points = pixels.map(this.projection.toGrid);
    return points.flatMap((point, n) => {
      const length = n ? Math.min(distance(points[n - 1], point), LONGEST_MOVE) : 0;
      const steps = Math.ceil(length / STEP);
      if (!steps) return [point];
      return Array.from({ length: steps }, (_, k) =>
        between(points[n - 1], point, (k + 1) / steps),
      );
    });
  }

  draw(context, toScreen) {
    draw(this, context, toScreen);
  }

  pans() {
    return this.tool.clicks;
  }

  finish(stroke) {
    this.tool.finish?.(stroke);
  }

  hover(pixel) {
    const hex = this.projection && this.grid.at(this.projection.toGrid(pixel)).hex;
    const row = this.hexes.get(hex);
    const said = (column) => (column.kind === "flag" ? column.name : row[column.name]);
    const about = row
      ? properties(this.sheet)
          .filter((column) => row[column.name])
          .map(said)
      : ["off the map"];
    this.readout.textContent = hex ? [hex, ...about].join(" · ") : "";
  }
}
