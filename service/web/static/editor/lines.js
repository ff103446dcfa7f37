// The tools that draw roads from centre to centre, and rivers from corner to corner.

import { fill, h, quiet } from "../dom.js";
import { palette, switcher } from "./controls.js";
import { colours, emptyRow, properties, sameText, sheetOf, valuesOf } from "./format.js";
import { banks, distance, nearest } from "./grid.js";

const LONGEST_GAP = 300;
const KINDS = {
  roads: {
    snap: (grid, point) => grid.at(point).centre,
    reach: 0.4,
    steps: (grid, point) => grid.neighbours(point),
    joins: (a, b) => [a, b],
    advice: "Drag from hex to hex, and over the edge for a road that leaves the map.",
  },
  rivers: {
    snap: (grid, point) => nearest(grid.corners(grid.at(point).centre), point),
    reach: 0.25,
    steps: (grid, point) => grid.nextCorners(point),
    joins: banks,
    advice: "Drag along the hexsides, from corner to corner.",
  },
};

const same = (a, b) => distance(a, b) < 0.01;

/** The centres or corners that a trail passes, each next to the last. Going back takes one off. */
function follow(grid, kind, trail) {
  const line = [kind.snap(grid, trail[0])];
  trail.forEach((point, n) => {
    const target = kind.snap(grid, point);
    if (distance(point, target) > kind.reach && n < trail.length - 1) return;
    for (let left = LONGEST_GAP; left && !same(line.at(-1), target); left -= 1) {
      const next = nearest(kind.steps(grid, line.at(-1)), target);
      if (line.length > 1 && same(next, line.at(-2))) line.pop();
      else line.push(next);
    }
  });
  return line;
}

export function lines(editor, role) {
  const kind = KINDS[role];
  const sheet = sheetOf(editor.format, role);
  const [column] = properties(sheet);
  const choice = palette(column, () => editor.canvas.redraw());
  const mode = switcher("Mode", [
    ["draw", "Draw"],
    ["erase", "Erase"],
  ]);
  const said = h("div");
  let last = null;

  function lineOf({ points, joined }) {
    const start = joined && last ? [editor.projection.toPicture(last)] : [];
    return follow(editor.grid, kind, editor.trail([...start, ...points]));
  }

  function linksOf(line) {
    const onMap = (centre) => {
      const { hex } = editor.grid.at(centre);
      return editor.hexes.has(hex) ? hex : "off";
    };
    const mayLeave = role === "roads";
    return line
      .slice(1)
      .map((point, n) => kind.joins(line[n], point).map(onMap))
      .map((ends) => (ends[0] === "off" ? ends.reverse() : ends))
      .filter(([from, to]) => from !== "off" && (mayLeave || to !== "off"));
  }

  function lay(rows, [from, to], value) {
    const there = (row) => [row.from, row.to].sort().join() === [from, to].sort().join();
    if (mode.value === "erase") return rows.filter((row) => !there(row));
    const several = sheet.key.includes(column.name);
    const old = rows.find((row) => there(row) && (!several || sameText(row[column.name], value)));
    if (!old) return [...rows, { ...emptyRow(sheet), [column.name]: value, from, to }];
    old[column.name] = value;
    return rows;
  }

  return {
    sheet,
    value: choice.value,
    controls: [
      mode,
      choice,
      said,
      quiet(kind.advice, " A click with Shift goes straight on from where you stopped."),
    ],
    refresh() {
      const values = valuesOf(editor, sheet, column);
      choice.show(values, role === "roads" ? colours(values, 36) : () => "#1668d6");
    },
    marks: (stroke) => stroke && { line: lineOf(stroke) },
    finish(stroke) {
      const [line, value] = [lineOf(stroke), choice.value()];
      const nameless = !value && mode.value === "draw";
      fill(said, nameless && h("p.problem", { role: "alert" }, "Choose or type its name first."));
      if (nameless) return;
      last = line.at(-1);
      editor.draft.change(({ sheets }) => {
        for (const link of linksOf(line)) sheets[sheet.file] = lay(sheets[sheet.file], link, value);
      });
    },
  };
}
