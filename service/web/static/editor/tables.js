// Any file of the set as a table: the counters, the charts, and the map's own rows.

import { button, fill, h, quiet } from "../dom.js";
import { cell, cellText, showCell, suggestions, switcher, tidy } from "./controls.js";
import { emptyRow } from "./format.js";

const PAGE = 50;
const WIDEST = 22;
/** As a spreadsheet counts, under the header. */
export const FIRST_ROW = 2;

function enter(input) {
  input?.focus();
  input?.select();
}

export function tables(editor) {
  const { format, draft } = editor;
  const sheets = [...format.sheets].sort((a, b) => (b.role === "table") - (a.role === "table"));
  let [sheet, page, built, faults] = [sheets[0], 0, null, []];
  const rows = () => draft.set.sheets[sheet.file];
  const edit = (change) => draft.change((set) => change(set.sheets[sheet.file]));
  const choice = switcher(
    "File",
    sheets.map((each) => [each, each.file]),
    (chosen) => turnTo(chosen, 0),
  );
  const [body, pages] = [h("div.scroll.cells"), h("div")];
  const inputAt = (n, name) =>
    [...body.querySelectorAll(`[data-row="${n}"]`)].find((input) => input.name === name);

  /** Cells that were copied from a spreadsheet fill the table from here, to the right and down. */
  function paste(event, n, first) {
    const text = event.clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    edit((all) =>
      text.split(/\r?\n/).forEach((line, down) => {
        const row = (all[n + down] ??= emptyRow(sheet));
        line.split("\t").forEach((typed, across) => {
          const column = sheet.columns[first + across];
          if (column) row[column.name] = tidy(column, typed);
        });
      }),
    );
  }

  /** In characters, with room for the arrow of a list. */
  function widthOf({ name, choices }) {
    const longest = Math.max(...rows().map((row) => row[name].length), 2);
    return Math.min(longest, WIDEST) + (choices.length ? 2 : 0);
  }

  function line(n, widths) {
    const input = (column, k) =>
      cell(column, "", {
        name: column.name,
        class: column.kind,
        size: widths[k],
        "data-row": n,
        "aria-label": `${column.name}, row ${n + FIRST_ROW}`,
        list: column.choices.length > 0 && `cells-${column.name}`,
        autocomplete: "off",
        onchange: ({ target }) => edit((all) => (all[n][column.name] = cellText(column, target))),
        onpaste: (event) => paste(event, n, k),
        onkeydown: ({ key }) => key === "Enter" && enter(inputAt(n + 1, column.name)),
      });
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, n + FIRST_ROW),
      sheet.columns.map((column, k) => h("td", {}, input(column, k))),
      h(
        "td",
        {},
        button("Copy", () => edit((all) => all.splice(n, 0, { ...all[n] })), "link"),
      ),
      h(
        "td",
        {},
        button("Delete", () => edit((all) => all.splice(n, 1)), "link"),
      ),
    );
  }

  function build() {
    const shown = [...rows().keys()].slice(page * PAGE, (page + 1) * PAGE);
    const widths = sheet.columns.map(widthOf);
    const lines = shown.map((n) => line(n, widths));
    const head = ["Row", ...sheet.columns.map(({ name }) => name)].map((name) => h("th", {}, name));
    fill(
      body,
      h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, lines)),
      sheet.columns.map(({ name, choices }) => suggestions(`cells-${name}`, choices)),
    );
    const starts = Array.from({ length: Math.ceil(rows().length / PAGE) }, (_, n) => [
      n,
      `From row ${n * PAGE + FIRST_ROW}`,
    ]);
    fill(pages, starts.length > 1 && switcher("Page", starts, (n) => turnTo(sheet, n), page));
  }

  /** The inputs are kept while they can be, so that the one being typed in keeps the focus. */
  function refresh() {
    if (element.hidden) return;
    page = Math.max(0, Math.min(page, Math.ceil(rows().length / PAGE) - 1));
    const wanted = [sheet.file, page, rows().length].join();
    if (built !== wanted) build();
    built = wanted;
    for (const input of body.querySelectorAll("input"))
      showCell(input, rows()[input.dataset.row][input.name]);
    mark(faults);
  }

  function mark(found) {
    faults = found;
    for (const input of body.querySelectorAll("input")) {
      const row = Number(input.dataset.row) + FIRST_ROW;
      const fault = faults.find(
        (f) => f.file === sheet.file && f.row === row && f.column === input.name,
      );
      Object.assign(input, { ariaInvalid: Boolean(fault), title: fault?.message ?? "" });
    }
  }

  function turnTo(chosen, n) {
    [sheet, page] = [chosen, n];
    refresh();
  }

  function open(file, n, name) {
    choice.choose(sheets.find((each) => each.file === file));
    turnTo(sheet, Math.floor(n / PAGE));
    enter(inputAt(n, name) ?? inputAt(n, sheet.columns[0].name));
  }

  function add() {
    edit((all) => all.push(emptyRow(sheet)));
    open(sheet.file, rows().length - 1);
  }

  const element = h(
    "section.tables",
    { "aria-label": "Tables", hidden: true },
    choice,
    body,
    pages,
    h("div.row", {}, button("Add a row", add)),
  );
  draft.addEventListener("change", refresh);
  const advice =
    "Enter goes down a row. Cells copied from a spreadsheet can be pasted all at once.";
  return { element, controls: quiet(advice), refresh, mark, open };
}
