// Which part of the map is in view, and the gestures that change it.

/**
 * @typedef {import("./shapes.js").Point} Point
 * @typedef {(event: PointerEvent) => void} Handler
 * @typedef {{down?: Handler, move?: Handler, up?: Handler, cancel?: () => void}} Tool
 */

const CLOSEST = 160; // pixels to the metre
const CLOSEST_FIT = 52;
export const NAMES_FROM = 33;
const GRID_FROM = 6;
const MARGIN = 1.3; // metres
const BUTTON_PIXELS = 36; // the row of buttons along the top
export const TAP_PIXELS = 7;

/** @type {(points: Point[]) => [Point, Point]} */
function box(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [[Math.min(...xs), Math.min(...ys)], [Math.max(...xs), Math.max(...ys)]];
}

export class Camera {
  scale = 30;
  /** Whether someone has chosen this view, which is then left alone where possible. */
  steered = false;
  /** @type {Point} the map's far corner */
  extent = [1, 1];
  /** @type {Point} */
  #middle = [0, 0];
  #size = [0, 0];
  #view;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Tool | null} */
  #gesture = null;

  /**
   * @param {SVGSVGElement} view
   * @param {(event: PointerEvent) => Tool} gestureFor what a single pointer does
   * @param {() => void} resized
   */
  constructor(view, gestureFor, resized) {
    this.#view = view;
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = [contentRect.width, contentRect.height];
      this.#apply();
      resized();
    }).observe(view.parentElement ?? view);
    view.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      this.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 500), this.pointAt(event));
    }, { passive: false });
    view.addEventListener("pointerdown", (event) => {
      view.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
      this.#gesture?.cancel?.();
      this.#gesture = this.#pointers.size === 1 && event.button === 0 ? gestureFor(event) : null;
      this.#gesture?.down?.(event);
    });
    view.addEventListener("pointermove", (event) => this.#moved(event));
    for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
      view.addEventListener(kind, (event) => {
        const gesture = this.#pointers.delete(event.pointerId) ? this.#gesture : null;
        this.#gesture = null;
        if (kind === "pointerup") gesture?.up?.(event);
        else gesture?.cancel?.();
      });
    }
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    const { clientX: x, clientY: y } = event;
    this.#pointers.set(event.pointerId, [x, y]);
    if (this.#gesture) return this.#gesture.move?.(event);
    const fingers = this.#pointers.size;
    this.pan((x - before[0]) / fingers, (y - before[1]) / fingers);
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    /** @type {(point: Point) => number} */
    const spread = (point) => Math.max(1, Math.hypot(point[0] - other[0], point[1] - other[1]));
    this.zoom(spread([x, y]) / spread(before), this.pointAt({ clientX: (x + other[0]) / 2, clientY: (y + other[1]) / 2 }));
  }

  /** @type {(event: {clientX: number, clientY: number}) => Point} */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#view.getBoundingClientRect();
    return [this.#middle[0] + (clientX - left - width / 2) / this.scale, this.#middle[1] + (clientY - top - height / 2) / this.scale];
  }

  /** By pixels. @type {(across: number, down: number) => void} */
  pan(across, down) {
    this.#middle = [this.#middle[0] - across / this.scale, this.#middle[1] - down / this.scale];
    this.steered = true;
    this.#apply();
  }

  /** @type {(factor: number, fixed?: Point) => void} */
  zoom(factor, [x, y] = this.#middle) {
    const farthest = this.scaleFor([[0, 0], this.extent]) / 1.5;
    const scale = Math.max(farthest, Math.min(CLOSEST, this.scale * factor));
    const kept = this.scale / scale;
    this.#middle = [x + (this.#middle[0] - x) * kept, y + (this.#middle[1] - y) * kept];
    this.scale = scale;
    this.steered = true;
    this.#apply();
  }

  /** @param {Point[]} points */
  scaleFor(points) {
    const [low, high] = box(points);
    const closest = Math.max(CLOSEST_FIT, Math.min(...this.#size) / 12);
    return Math.min(closest, ...this.#size.map((pixels, axis) => Math.max(1, pixels - axis * BUTTON_PIXELS) / (high[axis] - low[axis] + 2 * MARGIN)));
  }

  /** @type {(points: Point[], closest?: number, farthest?: number) => void} */
  fit(points, closest = Infinity, farthest = 0) {
    if (!this.#size.every(Boolean)) return;
    const [low, high] = box(points);
    this.scale = Math.max(farthest, Math.min(closest, this.scaleFor(points)));
    /** No empty space on one side while the map goes on beyond the other. @type {(axis: number) => number} */
    const middle = (axis) => {
      const half = Math.min((this.#size[axis] - axis * BUTTON_PIXELS) / this.scale / 2 - MARGIN, this.extent[axis] / 2);
      return Math.max(half, Math.min(this.extent[axis] - half, (low[axis] + high[axis]) / 2));
    };
    this.#middle = [middle(0), middle(1) - BUTTON_PIXELS / this.scale / 2];
    this.#apply();
  }

  /** @param {Point[]} points */
  shows(points) {
    return points.every((point) => this.#size.every((pixels, axis) => Math.abs(point[axis] - this.#middle[axis]) + 0.5 <= pixels / this.scale / 2));
  }

  /** @param {Point} point */
  isInLowerHalf([, y]) {
    return y > this.#middle[1];
  }

  #apply() {
    if (!this.#size.every(Boolean)) return;
    const [x, y] = this.#middle.map((each, axis) => Math.max(0, Math.min(this.extent[axis], each)));
    this.#middle = [x, y];
    const [width, height] = this.#size.map((pixels) => pixels / this.scale);
    const shown = `${x - width / 2} ${y - height / 2} ${width} ${height}`;
    if (this.#view.getAttribute("viewBox") !== shown) this.#view.setAttribute("viewBox", shown);
    this.#view.classList.toggle("distant", this.scale < NAMES_FROM);
    this.#view.classList.toggle("remote", this.scale < GRID_FROM);
  }
}
