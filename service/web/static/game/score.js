// The score, its breakdown, and what else the map does not show.

import { h, list } from "../dom.js";
import { capital, sideName } from "../words.js";

const signed = (change) => (change > 0 ? `+${change}` : `−${-change}`);

/** As in "Victory points: Russia 12 (+3), the Chechens 20", with the change from `before`. */
function figure(title, { name, values }, before = []) {
  const earlier = before.find((each) => each.name === name)?.values ?? values;
  const sides = Object.entries(values).map(([side, value]) => {
    const change = value - earlier[side];
    return `${sideName(title, side)} ${value}${change ? ` (${signed(change)})` : ""}`;
  });
  return `${capital(name)}: ${sides.join(", ")}`;
}

/** The first figure is the one that wins the game. */
export const headline = ({ title, scene }, before) =>
  scene.figures.length > 0 && figure(title, scene.figures[0], before);

/** The breakdown, and the list of how things stand. */
export function score({ title, scene }, before) {
  const line = ([points, reason]) => h("tr", {}, h("td", {}, points), h("td", {}, reason));
  const tally = ({ side, total, lines }) =>
    h(
      "table.breakdown",
      {},
      h("caption", {}, `${capital(sideName(title, side))}: ${total}`),
      h("tbody", {}, lines.map(line)),
    );
  const figures = scene.figures.map((each) => figure(title, each, before));
  const standing = [scene.outcome, ...scene.standing.slice(scene.tallies.length)];
  return [
    figures.length > 0 &&
      h("div.part", {}, h("h3", {}, "The score"), scene.tallies.map(tally), list(figures)),
    list(standing),
  ];
}
