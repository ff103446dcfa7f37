// The canvas: pan and zoom, and the strokes that are drawn on it, in the pixels of the picture.

import { h } from "../dom.js";
import { between, distance } from "./grid.js";

const KEYS = { ArrowUp: [0, 1], ArrowLeft: [1, 0], ArrowDown: [0, -1], ArrowRight: [-1, 0] };
const CLOSEST = 40;
/** Screen pixels that a hand moves in what is meant as a click. */
const CLICK = 4;

/** `owner` has `draw(context)`, `pans()`, `hover(point)` and `finish(stroke)`. */
export class Canvas {
  #pointers = new Map();
  #frame = 0;
  #whole = { x: 0, y: 0, width: 1, height: 1 };
  #moved = false;
  middle = [0, 0];
  scale = 1;
  /** While a button is down: its `points`, and whether it `dragged` or is `joined` to the last. */
  stroke = null;

  constructor(owner) {
    this.owner = owner;
    this.element = h("canvas", {
      tabindex: 0,
      "aria-label": "The map. The arrow keys move it, and + and - zoom.",
      onpointerdown: (event) => this.#down(event),
      onpointermove: (event) => this.#move(event),
      onpointerup: (event) => this.#up(event),
      onpointercancel: (event) => this.#up(event),
      oncontextmenu: (event) => event.preventDefault(),
      onkeydown: (event) => this.#key(event),
      onwheel: (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-Math.max(-0.4, Math.min(0.4, event.deltaY / 400))), this.#at(event));
      },
    });
    new ResizeObserver(() => (this.#moved ? this.redraw() : this.showAll())).observe(this.element);
  }

  get size() {
    return [this.element.clientWidth, this.element.clientHeight];
  }

  #at({ clientX, clientY }) {
    const { x, y } = this.element.getBoundingClientRect();
    return [clientX - x, clientY - y];
  }

  #toPicture(point) {
    const { size } = this;
    return point.map((value, n) => (value - size[n] / 2) / this.scale + this.middle[n]);
  }

  #down(event) {
    this.element.setPointerCapture(event.pointerId);
    const at = this.#at(event);
    this.#pointers.set(event.pointerId, at);
    const draws = this.#pointers.size === 1 && event.button === 0;
    this.stroke = draws
      ? { start: at, points: [this.#toPicture(at)], joined: event.shiftKey }
      : null;
    this.redraw();
  }

  #move(event) {
    const [before, at] = [this.#pointers.get(event.pointerId), this.#at(event)];
    const other = [...this.#pointers.values()].find((each) => each !== before);
    if (before) this.#pointers.set(event.pointerId, at);
    if (this.stroke && distance(this.stroke.start, at) > CLICK) this.stroke.dragged = true;
    if (this.stroke?.dragged && this.owner.pans()) this.stroke = null;
    if (this.stroke) {
      const events = event.getCoalescedEvents?.() ?? [];
      for (const each of events.length ? events : [event])
        this.stroke.points.push(this.#toPicture(this.#at(each)));
      this.redraw();
    } else if (before) {
      if (other)
        this.zoom(distance(at, other) / (distance(before, other) || 1), between(at, other));
      this.#pan(at.map((value, n) => (value - before[n]) / this.#pointers.size));
    }
    this.owner.hover(this.#toPicture(at));
  }

  #up(event) {
    const { stroke } = this;
    this.#pointers.delete(event.pointerId);
    this.stroke = null;
    if (stroke && event.type === "pointerup") this.owner.finish(stroke);
    this.redraw();
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key in KEYS) this.#pan(KEYS[event.key].map((step) => step * 80));
    else if ("+=-".includes(event.key)) this.zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    else if (event.key === "Escape") this.stroke = null;
    else return;
    event.preventDefault();
    this.redraw();
  }

  #pan(pixels) {
    this.centre(this.middle.map((value, n) => value - pixels[n] / this.scale));
  }

  centre(point) {
    this.middle = point;
    this.#moved = true;
    this.redraw();
  }

  get #widest() {
    return Math.min(this.size[0] / this.#whole.width, this.size[1] / this.#whole.height) || 1;
  }

  /** What is under the given point of the canvas stays there. */
  zoom(factor, fixed = this.size.map((length) => length / 2)) {
    const before = this.#toPicture(fixed);
    this.scale = Math.max(this.#widest / 2, Math.min(this.#widest * CLOSEST, this.scale * factor));
    const after = this.#toPicture(fixed);
    this.centre(this.middle.map((value, n) => value + before[n] - after[n]));
  }

  showAll(whole = this.#whole) {
    this.#whole = whole;
    this.scale = this.#widest;
    this.centre([whole.x + whole.width / 2, whole.y + whole.height / 2]);
    this.#moved = false;
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const { size, scale, middle } = this;
      [this.element.width, this.element.height] = size.map((length) => length * devicePixelRatio);
      const context = this.element.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      const toScreen = (point) =>
        point.map((value, n) => (value - middle[n]) * scale + size[n] / 2);
      this.owner.draw(context, toScreen);
    });
  }
}
