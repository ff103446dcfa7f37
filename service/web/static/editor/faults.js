// The service's own checks of the draft, asked for after each pause in the work.

import { post } from "../api.js";
import { button, fill, h, problem, quiet } from "../dom.js";
import { filesOf } from "./files.js";
import { holdsHex } from "./format.js";
import { isHex } from "./grid.js";
import { FIRST_ROW } from "./tables.js";

const PAUSE = 600;
const LISTED = 30;

/** `found` is told the faults, and `visit` the one that is clicked. */
export function faultList(editor, found, visit) {
  const { draft, format } = editor;
  const element = h("section.faults", { "aria-label": "Faults" });
  let timer;

  function located(fault, set) {
    const sheet = format.sheets.find(({ file }) => file === fault.file);
    const row = fault.row && set.sheets[fault.file]?.[fault.row - FIRST_ROW];
    const cells = row ? sheet.columns.filter(holdsHex).map(({ name }) => row[name]) : [];
    return { ...fault, sheet, hexes: cells.filter(isHex) };
  }

  function item(fault) {
    const row = fault.row ? `, row ${fault.row}` : "";
    const place = fault.sheet?.role === "hexes" && fault.hexes[0];
    const where = place ? `Hex ${place}` : `${fault.file}${row}`;
    return h(
      "li",
      {},
      fault.row ? button(where, () => visit(fault), "link") : where,
      `: ${fault.message}`,
    );
  }

  async function check() {
    const { set } = draft;
    let faults;
    try {
      const body = { title: format.title, files: filesOf(format, set) };
      faults = (await post("/v1/components/checks", body)).faults.map((each) => located(each, set));
    } catch (error) {
      if (set !== draft.set) return;
      element.ariaBusy = false;
      return fill(
        element,
        h("h2", {}, "Not checked"),
        problem(error),
        button("Check again", check),
      );
    }
    if (set !== draft.set) return;
    element.ariaBusy = false;
    // What is missing altogether has no place on the map, so it is listed first.
    faults.sort((a, b) => a.hexes.length - b.hexes.length);
    const count = faults.length > LISTED ? `over ${LISTED}` : faults.length;
    fill(
      element,
      h("h2", { role: "status" }, faults.length ? `Faults: ${count}` : "No faults"),
      faults.length > 0 && h("ul", { tabindex: 0 }, faults.slice(0, LISTED).map(item)),
    );
    editor.faulty = new Set(faults.flatMap(({ hexes }) => hexes));
    editor.canvas.redraw();
    found(faults);
  }

  draft.addEventListener("change", () => {
    element.ariaBusy = true;
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE);
  });
  check();
  return element;
}
