// The tool that edits one hex: its city, or whatever else a hex can hold.

import { field, fill, h, quiet } from "../dom.js";
import { cell, cellText, showCell, suggestions } from "./controls.js";
import { coversMap, properties, valuesOf } from "./format.js";

export function places(editor) {
  const { sheet, format, draft } = editor;
  const covering = (column) => coversMap(format, column);
  const columns = properties(sheet).sort((a, b) => covering(a) - covering(b));
  let hex = null;
  const inputs = columns.map((column) => {
    const onchange = ({ target }) =>
      draft.change(({ sheets }) => {
        const row = sheets[sheet.file].find((each) => each.hex === hex);
        if (row) row[column.name] = cellText(column, target);
      });
    return cell(column, "", { list: `hex-${column.name}`, autocomplete: "off", onchange });
  });
  const labelled = (column, n) =>
    column.kind === "flag"
      ? h("label.check", {}, inputs[n], column.name)
      : field(column.name, inputs[n]);
  const [heading, lists] = [h("h3"), h("div")];
  const fields = h("div", {}, heading, columns.map(labelled), lists);

  const tool = {
    clicks: true,
    controls: [quiet("Click a hex, type the name of its place, and press Enter."), fields],
    marks: () => editor.hexes.has(hex) && { hexes: [hex] },
    refresh() {
      const row = editor.hexes.get(hex);
      fields.hidden = !row;
      if (!row) return;
      fill(heading, `Hex ${hex}`);
      columns.forEach((column, n) => showCell(inputs[n], row[column.name]));
      const offer = (column) => suggestions(`hex-${column.name}`, valuesOf(editor, sheet, column));
      fill(lists, columns.map(offer));
    },
    open(chosen, name) {
      // Leaving a field stores what was typed in it, for the hex that it was typed for.
      document.activeElement.blur();
      hex = chosen;
      editor.refresh();
      const input = inputs[columns.findIndex((column) => column.name === name)] ?? inputs[0];
      input.focus({ preventScroll: true });
      input.select();
    },
    finish: ({ points: [pixel] }) => tool.open(editor.grid.at(editor.projection.toGrid(pixel)).hex),
  };
  return tool;
}
