// Pan and zoom for an SVG: by dragging, pinching, the wheel and the keyboard.

const NARROWEST = 350;
const DRAG = 6;
/** Map units to a pixel at which counters can be read. */
const LEGIBLE = 1.5;
/** How far the view may pass the edge, so that no hex is stuck under the tools. */
const SLACK = 120;
/** Pixels along the edge that count as out of sight, since the tools cover some. */
const RIM = 80;
const GLIDE = 300;
const KEYS = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };

export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Viewport {
  #pointers = new Map();
  #travel = 0;

  constructor(svg, onTap) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    const whole = {
      x: x - SLACK,
      y: y - SLACK,
      width: width + 2 * SLACK,
      height: height + 2 * SLACK,
    };
    Object.assign(this, { svg, whole, x: x + width / 2, y: y + height / 2, scale: LEGIBLE });
    svg.addEventListener("pointerdown", (event) => {
      if (!this.#pointers.size) this.#travel = 0;
      this.#pointers.set(event.pointerId, event);
    });
    svg.addEventListener("pointermove", (event) => this.#move(event));
    for (const kind of ["pointerup", "pointercancel", "pointerleave"]) {
      svg.addEventListener(kind, (event) => this.#pointers.delete(event.pointerId));
    }
    svg.addEventListener("click", (event) => this.#travel < DRAG && onTap(event.target));
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(Math.max(-0.4, Math.min(0.4, event.deltaY / 400))), event);
    });
    svg.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (ctrlKey || metaKey) return;
      if (key in KEYS) this.#pan(...KEYS[key].map((step) => step * 80));
      if ("+=-".includes(key)) this.zoom(key === "-" ? 1.3 : 1 / 1.3);
    });
    new ResizeObserver(() => this.#draw()).observe(svg);
  }

  get #aspect() {
    return this.svg.clientHeight / this.svg.clientWidth || 1;
  }

  get width() {
    return this.scale * (this.svg.clientWidth || 1);
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const other = [...this.#pointers.values()].find((each) => each !== before);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.#pointers.set(event.pointerId, event);
    this.#travel += apart(before, event);
    if (other) this.zoom(apart(before, other) / (apart(event, other) || 1), other);
    else if (this.#travel >= DRAG)
      this.#pan(before.clientX - event.clientX, before.clientY - event.clientY);
  }

  #pan(right, down) {
    this.x += right * this.scale;
    this.y += down * this.scale;
    this.#draw();
  }

  /** What is under the pointer, if one is given, stays there. */
  zoom(factor, pointer) {
    const frame = this.svg.getBoundingClientRect();
    const right = pointer ? pointer.clientX - frame.x - frame.width / 2 : 0;
    const down = pointer ? pointer.clientY - frame.y - frame.height / 2 : 0;
    const before = this.scale;
    this.scale *= Math.max(NARROWEST, Math.min(this.#widest, this.width * factor)) / this.width;
    this.#pan(...[right, down].map((pixels) => (pixels * (before - this.scale)) / this.scale));
  }

  get #widest() {
    return Math.max(this.whole.width, this.whole.height / this.#aspect);
  }

  showAll() {
    this.zoom(Infinity);
  }

  /** On the middle of the points. */
  centre(points) {
    const middle = (axis) =>
      points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1];
    if (points.length) [this.x, this.y] = [middle(0), middle(1)];
    this.#draw();
  }

  /** How many of the points are in sight. */
  #seen(points) {
    const [across, down] = [this.width, this.width * this.#aspect].map((length) =>
      Math.max(length / 2 - RIM * this.scale, length / 6),
    );
    return points.filter(([x, y]) => Math.abs(x - this.x) < across && Math.abs(y - this.y) < down)
      .length;
  }

  /** Glides to the first of the points if any is out of sight, so that the eye keeps its place. */
  follow(points) {
    if (this.#seen(points) === points.length) return;
    const [[x, y], { x: fromX, y: fromY }, start] = [points[0], this, performance.now()];
    const frame = () => {
      const share = lessMotion.matches ? 1 : Math.min((performance.now() - start) / GLIDE, 1);
      this.centre([[fromX + (x - fromX) * share, fromY + (y - fromY) * share]]);
      if (share < 1) requestAnimationFrame(frame);
    };
    frame();
  }

  /** Moves only if most of the points are out of sight: to their middle, or failing that to one. */
  reveal(points) {
    if (this.#seen(points) < Math.min(points.length / 2, 12)) this.centre(points);
    if (points.length && !this.#seen(points)) this.centre(points.slice(0, 1));
  }

  #draw() {
    const { whole, width } = this;
    const height = width * this.#aspect;
    const within = (middle, length, start, room) =>
      length >= room
        ? start + room / 2
        : Math.max(start + length / 2, Math.min(start + room - length / 2, middle));
    this.x = within(this.x, width, whole.x, whole.width);
    this.y = within(this.y, height, whole.y, whole.height);
    this.svg.setAttribute(
      "viewBox",
      `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`,
    );
  }
}
