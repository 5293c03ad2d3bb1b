// What the drawing tools share: the geometry of a drag, and its preview.
import { svg } from "../shapes.js";

/** @typedef {import("../shapes.js").Point} Pair a point in metres, or a column and a row */
/** @typedef {import("../map.js").BattleMap} BattleMap */
/** @typedef {(verb: string, details: object) => Promise<string>} Edit resolves to the refusal, or to "" */
/**
 * One drag. `end` may send a command; the preview stays until that is answered.
 * @typedef {{extend: (point: Pair) => void, end: () => Promise<string> | undefined}} Stroke
 */
/** @typedef {(start: Pair, sketch: SVGGElement) => Stroke} Brush */

const PATIENCE_MS = 3000;

/** @type {(one: Pair, other: Pair) => number} */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {number} metres */
export const rounded = (metres) => Math.round(metres * 1000) / 1000;

/** @type {(start: Pair, end: Pair, share: number) => Pair} */
export const along = (start, end, share) => [
  rounded(start[0] + (end[0] - start[0]) * share),
  rounded(start[1] + (end[1] - start[1]) * share),
];

/**
 * Where on a segment a point is nearest, from 0 to 1.
 * @type {(point: Pair, start: Pair, end: Pair) => number}
 */
export function shareAt(point, start, end) {
  const [across, down] = [end[0] - start[0], end[1] - start[1]];
  const share = ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / (across ** 2 + down ** 2);
  return Math.min(1, Math.max(0, share || 0));
}

/** @type {(point: Pair, start: Pair, end: Pair) => Pair} */
export const nearestOn = (point, start, end) => along(start, end, shareAt(point, start, end));

/** @type {(point: Pair, segment: Pair[]) => number} */
export const distanceTo = (point, [start, end]) => distance(point, nearestOn(point, start, end));

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} away
 * @param {number} limit
 * @returns {T | undefined}
 */
export function nearest(things, away, limit = Infinity) {
  let best;
  for (const thing of things) {
    const metres = away(thing);
    if (metres < limit) [best, limit] = [thing, metres];
  }
  return best;
}

/** The middle of the nearest door. @type {(map: BattleMap, point: Pair, within: number) => Pair | undefined} */
export function doorNear(map, point, within) {
  const door = nearest(map.terrain?.doors ?? [], ({ bounds }) => distanceTo(point, bounds), within);
  return door && along(door.bounds[0], door.bounds[1], 0.5);
}

/**
 * @param {SVGElement} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function addShape(parent, tag, attributes) {
  return parent.appendChild(svg(tag, attributes));
}

/** @param {BattleMap} map */
const redrawn = (map) =>
  new Promise((resolve) => {
    map.addEventListener("change", resolve, { once: true });
    setTimeout(resolve, PATIENCE_MS);
  });

/**
 * A brush as the tool that the map takes.
 * @param {BattleMap} map
 * @param {string} name
 * @param {Brush} brush
 */
export function toolOf(map, name, brush) {
  /** @type {{stroke: Stroke, sketch: SVGGElement} | null} */
  let drag = null;
  const cancel = () => {
    drag?.sketch.remove();
    drag = null;
  };
  return {
    cancel,
    /** @param {PointerEvent} event */
    down(event) {
      cancel();
      const sketch = /** @type {SVGGElement} */ (addShape(map.overlay, "g", { class: `sketch ${name}` }));
      drag = { sketch, stroke: brush(map.pointAt(event), sketch) };
      drag.stroke.extend(map.pointAt(event));
    },
    /** @param {PointerEvent} event */
    move(event) {
      drag?.stroke.extend(map.pointAt(event));
    },
    /** @param {PointerEvent} event */
    async up(event) {
      if (!drag) return;
      const { stroke, sketch } = drag;
      drag = null;
      stroke.extend(map.pointAt(event));
      const before = map.terrain;
      // The answer comes before the new terrain, and the stroke must not blink in between.
      if ((await stroke.end()) === "" && map.terrain === before) await redrawn(map);
      sketch.remove();
    },
  };
}
