// The editor of a title's map, counters and tables.

import { Problem, get } from "../api.js";
import { button, fill, h, problem, quiet, select } from "../dom.js";
import { switcher } from "./controls.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { faultList } from "./faults.js";
import { fitting } from "./fitting.js";
import { lines } from "./lines.js";
import { outlining, painting } from "./painting.js";
import { places } from "./places.js";
import { saving } from "./saving.js";
import { FIRST_ROW, tables } from "./tables.js";

function history(draft) {
  const undo = button("Undo", () => draft.undo(), "chip");
  const redo = button("Redo", () => draft.redo(), "chip");
  const kept = h("div.kept");
  function refresh() {
    [undo.disabled, redo.disabled] = [!draft.canUndo, !draft.canRedo];
    const lost = "This browser could not keep the draft. Download the set before you leave.";
    const state = draft.unkept ? "Saving…" : "The draft is kept in this browser.";
    fill(kept, draft.failure ? problem({ message: lost }) : quiet(state));
  }
  for (const event of ["change", "kept"]) draft.addEventListener(event, refresh);
  refresh();
  addEventListener(
    "beforeunload",
    (event) => (draft.unkept || draft.failure) && event.preventDefault(),
  );
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const typing = event.target.matches("input:not([type])");
    if (typing || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) draft.redo();
    else draft.undo();
  });
  return { undo, redo, kept };
}

function mapView(editor) {
  const { canvas } = editor;
  const oninput = ({ target }) => {
    editor.opacity = Number(target.value);
    canvas.redraw();
  };
  const strength = { type: "range", min: 0, max: 1, step: 0.05, value: editor.opacity, oninput };
  return h(
    "section.drawing",
    { "aria-label": "Map" },
    canvas.element,
    h(
      "div.row",
      {},
      button("Zoom in", () => canvas.zoom(1.5), "chip"),
      button("Zoom out", () => canvas.zoom(1 / 1.5), "chip"),
      button("Show all", () => editor.showAll(), "chip"),
      h("label.strength", {}, "Paint over the picture", h("input", strength)),
      editor.readout,
    ),
  );
}

export async function editorPage(page, { me, titles }) {
  if (!me) throw new Problem({ status: 401, detail: "The map editor needs an account." });
  const offered = Object.values(titles).filter((title) => title.map);
  const id = new URLSearchParams(location.search).get("title") ?? offered[0].id;
  const format = await get(`/v1/titles/${encodeURIComponent(id)}/components`);
  const draft = await Draft.open(id, format.stand_ins);
  const editor = new Editor(format, draft);
  const tools = {
    Picture: fitting(editor),
    Hexes: outlining(editor),
    Paint: painting(editor),
    Roads: lines(editor, "roads"),
    Rivers: lines(editor, "rivers"),
    Places: places(editor),
    Tables: tables(editor),
    Files: saving(editor),
  };
  const [map, controls] = [mapView(editor), h("section", { "aria-label": "Tool" })];
  const choice = switcher(
    "Tools",
    Object.keys(tools).map((name) => [name, name]),
    (name) => {
      map.hidden = name === "Tables";
      tools.Tables.element.hidden = !map.hidden;
      fill(controls, tools[name].controls);
      editor.take(tools[name]);
    },
  );
  function visit({ sheet, row, column, hexes: [hex] }) {
    if (sheet.role === "hexes" && editor.hexes.has(hex) && column !== "hex") {
      choice.choose("Places");
      editor.goTo(hex);
      tools.Places.open(hex, column);
    } else {
      choice.choose("Tables");
      tools.Tables.open(sheet.file, row - FIRST_ROW, column);
    }
  }
  const onchange = ({ target }) => location.assign(`/editor?title=${target.value}`);
  const title = select(
    { "aria-label": "Title", onchange },
    offered.map((each) => [each.id, each.name]),
  );
  title.value = id;
  const { undo, redo, kept } = history(draft);
  document.title = `Map editor: ${titles[id].name} · hexlog`;
  const side = h(
    "div.side",
    {},
    h("div.row.tight", {}, h("h1", {}, "Map editor"), undo, redo),
    title,
    choice,
    controls,
    faultList(editor, tools.Tables.mark, visit),
    quiet("The wheel zooms. The right button, or two fingers, move the map."),
    kept,
  );
  fill(page, h("div.editor", {}, map, tools.Tables.element, side));
  choice.choose("Picture");
}
