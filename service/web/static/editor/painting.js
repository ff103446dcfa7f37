// The tools that paint hexes: with a column's value, or onto the map and off it.

import { button, field, fill, h, quiet, select } from "../dom.js";
import { palette, switcher } from "./controls.js";
import { colours, plainHex, properties, valuesOf } from "./format.js";
import { bounds, distance } from "./grid.js";

const SHAPES = [
  ["brush", "Brush"],
  ["wide", "Wide brush"],
  ["lasso", "Lasso"],
];
const ADVICE = "Drag over hexes. The lasso takes every hex whose centre you draw around.";
/** A drag that only grazes a hex, further than this from its centre, leaves it alone. */
const REACH = 0.45;
/** The grid has no number further than this from its origin. */
const FURTHEST = 101;

function encloses(outline, [x, y]) {
  const crossings = outline.filter(([ax, ay], n) => {
    const [bx, by] = outline.at(n - 1);
    return ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
  });
  return crossings.length % 2 === 1;
}

function lassoed(grid, outline) {
  const { x, y, width, height } = bounds(outline);
  const found = new Map();
  for (
    let across = Math.max(x, -FURTHEST);
    across < Math.min(x + width + 1, FURTHEST);
    across += 0.6
  )
    for (
      let down = Math.max(y, -FURTHEST);
      down < Math.min(y + height + 1, FURTHEST);
      down += 0.6
    ) {
      const cell = grid.at([across, down]);
      found.set(cell.hex, cell);
    }
  return [...found.values()].filter(({ centre }) => encloses(outline, centre));
}

/** `paint` gets a copy of the set, and the numbers of the hexes. */
function brush(editor, paint) {
  const shape = switcher("Shape", SHAPES);
  const lassoing = (stroke) => shape.value === "lasso" && stroke.dragged;
  const outline = (stroke) => stroke.points.map(editor.projection.toGrid);
  function covered(stroke) {
    const { grid } = editor;
    const near = (point, n) => !n || distance(point, grid.at(point).centre) < REACH;
    let cells = lassoing(stroke)
      ? lassoed(grid, outline(stroke))
      : editor
          .trail(stroke.points)
          .filter(near)
          .map((point) => grid.at(point));
    cells = [...new Map(cells.map((cell) => [cell.hex, cell])).values()];
    if (shape.value === "wide")
      cells = cells.flatMap(({ centre }) =>
        [centre, ...grid.neighbours(centre)].map((p) => grid.at(p)),
      );
    return new Set(cells.map(({ hex }) => hex).filter(Boolean));
  }
  return {
    shape,
    marks: (stroke) =>
      stroke && (lassoing(stroke) ? { line: outline(stroke) } : { hexes: covered(stroke) }),
    finish: (stroke) => editor.draft.change((set) => paint(set, covered(stroke))),
  };
}

export function painting(editor) {
  const { sheet } = editor;
  const columns = properties(sheet);
  const palettes = new Map(columns.map((column) => [column, palette(column)]));
  const tool = brush(editor, (set, hexes) => {
    const value = palettes.get(tool.layer).value();
    if (!value && tool.layer.required) return;
    for (const row of set.sheets[sheet.file]) if (hexes.has(row.hex)) row[tool.layer.name] = value;
  });
  const place = h("div");
  const onchange = () => {
    tool.layer = columns[choice.selectedIndex];
    fill(place, palettes.get(tool.layer));
    editor.refresh();
  };
  const choice = select(
    { onchange },
    columns.map(({ name }) => name),
  );
  tool.layer = columns.find((column) => column.required);
  choice.value = tool.layer.name;
  fill(place, palettes.get(tool.layer));
  return Object.assign(tool, {
    controls: [field("What to paint", choice), place, tool.shape, quiet(ADVICE)],
    refresh() {
      const { layer } = tool;
      const values = valuesOf(editor, sheet, layer);
      const single = layer.kind === "words" ? values.flatMap((each) => each.split(" ")) : values;
      const offered = [...new Set(single), ...(layer.required ? [] : [""])];
      palettes.get(layer).show(offered, colours(values));
    },
  });
}

export function outlining(editor) {
  const { sheet, format, draft } = editor;
  const links = format.sheets.filter(({ role }) => role === "roads" || role === "rivers");
  const plain = plainHex(format);
  const mode = switcher("Hexes", [
    ["on", "Add hexes"],
    ["off", "Remove hexes"],
  ]);
  const tool = brush(editor, ({ sheets }, hexes) => {
    if (mode.value === "on") {
      const added = [...hexes].filter((hex) => !editor.hexes.has(hex));
      sheets[sheet.file].push(...added.map((hex) => ({ ...plain, hex })));
      if (added.length) sheets[sheet.file].sort((a, b) => a.hex.localeCompare(b.hex));
      return;
    }
    sheets[sheet.file] = sheets[sheet.file].filter((row) => !hexes.has(row.hex));
    for (const { file } of links)
      sheets[file] = sheets[file].filter((row) => !hexes.has(row.from) && !hexes.has(row.to));
  });
  const wipe = () =>
    draft.change(({ sheets }) => {
      sheets[sheet.file] = sheets[sheet.file].map(({ hex }) => ({ ...plain, hex }));
      for (const { file } of links) sheets[file] = [];
    });
  return Object.assign(tool, {
    controls: [
      h("div.row", {}, button("Wipe the map", wipe)),
      quiet("That keeps the hexes, and takes away all that is on and between them."),
      mode,
      tool.shape,
      quiet(ADVICE),
    ],
  });
}
