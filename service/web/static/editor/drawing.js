// The picture, and over it the hexes, lines, places, faults and the stroke in hand.

import { colours, coversMap, properties, sheetOf, valuesOf } from "./format.js";
import { between, distance, hexside, isHex } from "./grid.js";

const [INK, PAPER, ALARM, RIVER, CHOSEN] = ["#1f2328", "#fff", "#e0140a", "#1668d6", "#ff00c8"];
/** Screen pixels across a hex at which its number, and a place's name, can be read. */
const [NUMBERED, NAMED] = [34, 20];

class Pen {
  constructor(context, project) {
    Object.assign(this, { context, project });
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center" });
  }

  #path(lines) {
    this.context.beginPath();
    for (const line of lines)
      line.forEach((point, n) => this.context[n ? "lineTo" : "moveTo"](...this.project(point)));
  }

  fill(outline, colour, opacity) {
    this.#path([outline]);
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity }).fill();
    this.context.globalAlpha = 1;
  }

  stroke(lines, colour, width) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    for (const line of lines) {
      this.#path([line]);
      this.context.stroke();
    }
  }

  dot(point, colour, radius) {
    this.context.beginPath();
    this.context.arc(...this.project(point), radius, 0, 2 * Math.PI);
    Object.assign(this.context, { fillStyle: colour, strokeStyle: PAPER, lineWidth: 1.5 }).fill();
    this.context.stroke();
  }

  write(text, point, down, size, { colour = INK, halo = true } = {}) {
    const [x, y] = this.project(point);
    const font = `${halo ? 600 : 400} ${size}px system-ui, sans-serif`;
    Object.assign(this.context, { font, fillStyle: colour, strokeStyle: PAPER, lineWidth: 3 });
    if (halo) this.context.strokeText(text, x, y + down);
    this.context.fillText(text, x, y + down);
  }
}

const closed = (corners) => [...corners, corners[0]];

export function draw(editor, context, toScreen) {
  const { bitmap, projection, tool, canvas } = editor;
  if (editor.showsPicture) {
    const [[left, top], [right, bottom]] = [
      [0, 0],
      [bitmap.width, bitmap.height],
    ].map(toScreen);
    context.drawImage(bitmap, left, top, right - left, bottom - top);
  }
  if (projection) {
    const pen = new Pen(context, (point) => toScreen(projection.toPicture(point)));
    const middle = projection.toGrid(canvas.middle);
    const across = distance(pen.project(middle), pen.project([middle[0] + 1, middle[1]]));
    const { size } = canvas;
    const seen = [...editor.hexes.values()]
      .map((row) => ({ row, centre: editor.grid.centre(row.hex) }))
      .filter(({ centre }) =>
        pen.project(centre).every((value, n) => value > -across && value < size[n] + across),
      );
    ground(editor, pen, seen, across);
    if (editor.opacity || !editor.showsPicture) {
      for (const role of ["rivers", "roads"]) links(editor, pen, role, across);
      places(editor, pen, seen, across);
    }
    const outline = (hex) => closed(editor.grid.corners(editor.grid.centre(hex)));
    pen.stroke([...editor.faulty].map(outline), ALARM, 3);
    const { hexes = [], line = [] } = tool.marks?.(canvas.stroke) ?? {};
    for (const hex of hexes) pen.fill(outline(hex), CHOSEN, 0.35);
    pen.stroke([line], CHOSEN, 3);
  }
  const pen = new Pen(context, toScreen);
  for (const { hex, x, y } of (editor.showsPicture && tool.pins?.()) || []) {
    pen.dot([x, y], CHOSEN, 4);
    pen.write(hex, [x, y], -9, 14, { colour: CHOSEN });
  }
}

function ground(editor, pen, seen, across) {
  const { grid, layer } = editor;
  const colour = colours(valuesOf(editor, sheetOf(editor.format, "hexes"), layer));
  const opacity = editor.showsPicture ? editor.opacity : 0.85;
  for (const { row, centre } of seen) {
    const corners = grid.corners(centre);
    const value = row[layer.name];
    // A hex with several kinds of terrain has a slice of each.
    const parts = (layer.kind === "words" ? value.split(" ") : [value]).filter(Boolean);
    parts.forEach((part, n) => {
      const [from, to] = [n, n + 1].map((each) => Math.round((6 * each) / parts.length));
      const slice = [centre, ...closed(corners).slice(from, to + 1)];
      pen.fill(parts.length > 1 ? slice : corners, colour(part), opacity);
    });
    pen.stroke([closed(corners)], editor.showsPicture ? "#7a1f6a99" : "#0004", 1);
    if (across > NUMBERED && !editor.showsPicture)
      pen.write(row.hex, centre, -across * 0.22, Math.min(12, across / 4), { halo: false });
  }
}

function links(editor, pen, role, across) {
  const { grid, hexes } = editor;
  const sheet = sheetOf(editor.format, role);
  const [column] = properties(sheet);
  const colour = colours(valuesOf(editor, sheet, column), 36);
  const width = Math.max(2, Math.min(6, across / 12));
  const drawn = new Map();
  for (const row of editor.draft.set.sheets[sheet.file].filter((each) => isHex(each.from))) {
    const start = grid.centre(row.from);
    const beyond = () => grid.neighbours(start).find((each) => !hexes.has(grid.at(each).hex));
    const end = isHex(row.to) ? grid.centre(row.to) : between(start, beyond() ?? start, 0.7);
    const chosen = editor.tool.sheet === sheet && editor.tool.value() === row[column.name];
    if (role === "rivers") {
      const side = distance(start, end) > 0.9 ? hexside(start, end) : [start, end];
      pen.stroke([side], chosen ? "#00b7ff" : RIVER, width * 1.3);
    } else {
      // A second road between two hexes is thinner, so that the first shows beneath it.
      const pair = [row.from, row.to].sort().join();
      drawn.set(pair, (drawn.get(pair) ?? 0) + 1);
      pen.stroke(
        [[start, end]],
        colour(row[column.name]),
        (width * (chosen ? 1.5 : 1)) / drawn.get(pair),
      );
    }
  }
}

function places(editor, pen, seen, across) {
  const sheet = sheetOf(editor.format, "hexes");
  const columns = properties(sheet).filter((column) => !coversMap(editor.format, column));
  for (const { row, centre } of seen) {
    const filled = columns.filter((column) => row[column.name]);
    if (filled.length) pen.dot(centre, INK, Math.max(3, Math.min(6, across / 9)));
    const words = filled
      .filter((column) => across > (column.kind === "text" ? NAMED : 2 * NUMBERED))
      .map((column) => (column.kind === "flag" ? column.name : row[column.name]));
    const size = across > NUMBERED ? 12 : 9;
    words.forEach((word, n) => pen.write(word, centre, 4 + size * (n + 1), size));
  }
}
