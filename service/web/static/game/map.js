// The map as an SVG: its hexes, the layers that are drawn over it, and the part in view.

import { Viewport } from "./viewport.js";

export const parsed = (source) =>
  document.importNode(
    new DOMParser().parseFromString(source, "image/svg+xml").documentElement,
    true,
  );

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function hexesOf(svg) {
  const found = [...svg.querySelectorAll("#map [data-terrain]")].map((group) => {
    const points = group.firstElementChild.getAttribute("points");
    const corners = points.split(" ").map((pair) => pair.split(",").map(Number));
    const centre = [0, 1].map(
      (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length,
    );
    return [group.dataset.hex, { ...group.dataset, points, centre }];
  });
  return new Map(found);
}

const arrowHead = (kind) =>
  shape(
    "marker",
    { id: `${kind}-head`, viewBox: "0 0 4 4", refX: 9, refY: 2, orient: "auto" },
    shape("path", { d: "M0 0L4 2L0 4z" }),
  );

/** From the bottom up. */
const LAYERS = ["overlay", "marks", "trails", "pieces", "losses", "labels"];

export class HexMap {
  /** Called with the `hex` and any `unit` under a click. */
  onTap = () => {};

  constructor(source) {
    const svg = (this.svg = parsed(source));
    this.hexes = hexesOf(svg);
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, shape("g", { class: name })]));
    svg.querySelector("title").remove();
    for (const name of ["width", "height"]) svg.removeAttribute(name);
    Object.assign(svg, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The map. W, A, S and D move it; plus and minus zoom.",
    });
    svg.append(arrowHead("moved"), arrowHead("shot"), ...Object.values(this.layers));
    this.viewport = new Viewport(svg, (target) =>
      this.onTap(target.closest("[data-hex]")?.dataset ?? {}),
    );
  }

  centres(hexes) {
    return hexes.filter((hex) => this.hexes.has(hex)).map((hex) => this.hexes.get(hex).centre);
  }

  outline(hex, kind) {
    return shape("polygon", { points: this.hexes.get(hex).points, class: kind, "data-mark": hex });
  }

  reveal(hexes, following = false) {
    const points = this.centres(hexes);
    following ? this.viewport.follow(points) : this.viewport.reveal(points);
  }
}
