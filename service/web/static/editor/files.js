// The draft as the files of a set, and back. The service reads them, as it does for an upload.

import { post } from "../api.js";
import { isHex } from "./grid.js";
import { readPicture } from "./picture.js";

const POINTS = "backdrop.csv";
const MARK = "\ufeff";

/** A tab, which the reader ignores, keeps a spreadsheet from taking a name for a formula. */
function quoted(text) {
  const safe = /^[=+\-@]/.test(text) ? `\t${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** With a byte order mark, without which Excel misreads accents. */
function csv(names, rows) {
  const lines = [names, ...rows.map((row) => names.map((name) => String(row[name])))];
  const text = lines.map((cells) => `${cells.map(quoted).join(",")}\n`).join("");
  return /[^\0-\x7f]/.test(text) ? MARK + text : text;
}

function toml(title, { name, grid }) {
  const lines = (values) =>
    Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return [...lines({ title, name }), "\n[grid]\n", ...lines(grid)].join("");
}

/** Their texts by name, without the backdrop's. */
export function filesOf(format, { settings, sheets }) {
  const text = ({ file, columns }) =>
    csv(
      columns.map(({ name }) => name),
      sheets[file],
    );
  return Object.fromEntries([
    ["settings.toml", toml(format.title, settings)],
    ...format.sheets.map((sheet) => [sheet.file, text(sheet)]),
  ]);
}

export const pointsFile = ({ points }) => ({ [POINTS]: csv(["hex", "x", "y"], points) });

async function textOf(file, format) {
  if (file.size > format.file_bytes)
    throw new Error(`${file.name} is larger than the limit of ${format.file_bytes / 1024} KiB.`);
  const content = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(content);
  } catch {
    throw new Error(`${file.name} is not UTF-8. Save it again as "CSV UTF-8".`);
  }
}

function pointOf({ hex, x, y }) {
  if (!isHex(hex) || ![x, y].every((text) => /^\d+$/.test(text)))
    throw new Error(`${POINTS} has the row "${hex},${x},${y}", which is not a hex and its pixel.`);
  return { hex, x: Number(x), y: Number(y) };
}

/** Each file takes the place of its part of the draft. If one cannot be read, none does. */
export async function openFiles({ format, draft }, chosen) {
  const named = (pattern) => chosen.filter(({ name }) => pattern.test(name) && !/^[.~]/.test(name));
  const [texts, pictures] = [named(/\.(csv|tsv|toml)$/i), named(/^map\.(png|jpe?g)$/i)];
  if (!texts.length && !pictures.length)
    throw new Error(
      "Choose the CSV files of a set. Unpack a zip first, and save each sheet as CSV.",
    );
  if (pictures.length > 1) throw new Error("A set has one picture. Choose only one of them.");
  const picture = pictures.length ? await readPicture(pictures[0], format) : null;
  const files = {};
  for (const file of texts) files[file.name] = await textOf(file, format);
  const read = texts.length
    ? await post("/v1/components/readings", { title: format.title, files })
    : { sheets: {} };
  const { [POINTS]: fitted, ...sheets } = read.sheets;
  const points = fitted?.map(pointOf);
  draft.change((set) => {
    Object.assign(set.sheets, sheets);
    set.settings = read.settings ?? set.settings;
    set.points = points ?? (picture && set.picture ? [] : set.points);
    set.picture = picture ?? set.picture;
  });
  return [...texts, ...pictures].map(({ name }) => name);
}
