// What the service says of a title's files, and what follows from that for editing them.

const NATURAL = {
  clear: "#f6f0d4",
  forest: "#5fa052",
  woods: "#5fa052",
  rough: "#d9b36c",
  marsh: "#6cc7b5",
  mountain: "#96704f",
  sea: "#6fb0e6",
};

export const sheetOf = (format, role) => format.sheets.find((sheet) => sheet.role === role);
export const holdsHex = (column) => column.kind === "hex";
/** Of a sheet of the map: the columns that say what is there, and not where. */
export const properties = (sheet) => sheet.columns.filter((column) => !holdsHex(column));
export const emptyRow = (sheet) => Object.fromEntries(sheet.columns.map(({ name }) => [name, ""]));
export const sameText = (a, b) => a.toLowerCase() === b.toLowerCase();

const standIns = (format, sheet, column) =>
  format.stand_ins.sheets[sheet.file].map((row) => row[column.name]).filter(Boolean);

/** Whether most hexes have a value, as they have terrain and few have a city. */
export function coversMap(format, column) {
  const sheet = sheetOf(format, "hexes");
  return standIns(format, sheet, column).length * 2 > format.stand_ins.sheets[sheet.file].length;
}

/** The values that a column may have or, if it takes any, those that it has. */
export function valuesOf({ format, draft }, sheet, column) {
  if (column.choices.length) return column.choices;
  const own = draft.set.sheets[sheet.file].map((row) => row[column.name]).filter(Boolean);
  return [...new Set([...standIns(format, sheet, column), ...own])];
}

/** The row of a hex that nobody has painted: a needed cell has its first choice, or its commonest. */
export function plainHex(format) {
  const sheet = sheetOf(format, "hexes");
  const row = emptyRow(sheet);
  for (const column of properties(sheet).filter((each) => each.required)) {
    const counts = new Map();
    for (const value of standIns(format, sheet, column))
      counts.set(value, (counts.get(value) ?? 0) + 1);
    row[column.name] = column.choices[0] ?? [...counts].sort((a, b) => b[1] - a[1])[0][0];
  }
  return row;
}

/** A function from a value to its colour. */
export function colours(values, lightness = 60) {
  const known = values.map((value) => value.toLowerCase());
  return (value) => {
    const word = value.toLowerCase();
    if (Object.hasOwn(NATURAL, word)) return NATURAL[word];
    const n = known.indexOf(word);
    return `hsl(${(n * 137.5 + 10) % 360} 70% ${lightness + ((n % 3) - 1) * 9}%)`;
  };
}
