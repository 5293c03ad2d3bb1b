// Moving and scaling the picture until its grid is the map's.
import { element } from "../../shared/common.js";
import { ROW } from "../shapes.js";
import { addShape, distance, rounded } from "./strokes.js";

/** @typedef {import("./strokes.js").Brush} Brush */
/** @typedef {import("./strokes.js").Edit} Edit */
/** @typedef {import("../map.js").BattleMap} BattleMap */
/** @typedef {{x: number, y: number, width: number, height: number}} Frame */

export const MOST_CELLS = Number(element("#map-width", HTMLInputElement).max);
/** @param {string} grid */
export const rowPitch = (grid) => (grid === "hex" ? ROW : 1);

/**
 * The size of the map that reaches as far as the picture.
 * @param {string} grid
 * @param {Frame} frame
 */
export function cellsFor(grid, { x, y, width, height }) {
  /** @param {number} cells */
  const whole = (cells) => Math.min(MOST_CELLS, Math.max(1, Math.round(cells)));
  return { width: whole(x + width), height: whole((y + height) / rowPitch(grid)) };
}

/**
 * The map grows with the picture, but loses nothing when that shrinks.
 * @param {BattleMap} map
 * @param {number} factor
 * @param {{x?: number, y?: number}} corner
 * @param {Edit} edit
 */
export function scale(map, factor, corner, edit) {
  const terrain = map.terrain;
  if (!terrain?.picture) return undefined;
  const { x, y, width, height } = terrain.picture;
  const picture = { x, y, ...corner, width: rounded(width * factor), height: rounded(height * factor) };
  const needed = cellsFor(terrain.grid, picture);
  const size = { width: Math.max(terrain.width, needed.width), height: Math.max(terrain.height, needed.height) };
  return edit("map", { picture, ...size });
}

/** @type {(map: BattleMap, edit: Edit) => Brush} */
export const mover = (map, edit) => (start, sketch) => {
  const picture = map.terrain?.picture;
  if (!picture) return { extend() {}, end: () => undefined };
  const { id, width, height } = picture;
  const ghost = addShape(sketch, "image", { href: `${map.base}/picture/${id}`, width, height, preserveAspectRatio: "none" });
  let { x, y } = picture;
  return {
    extend(point) {
      [x, y] = [rounded(picture.x + point[0] - start[0]), rounded(picture.y + point[1] - start[1])];
      ghost.setAttribute("transform", `translate(${x} ${y})`);
    },
    end: () => (x === picture.x && y === picture.y ? undefined : edit("map", { picture: { x, y } })),
  };
};

/**
 * One drag across a known length scales the picture, and puts its start on a corner of the grid.
 * @type {(map: BattleMap, metres: () => number, edit: Edit) => Brush}
 */
export const measurer = (map, metres, edit) => (start, sketch) => {
  const tape = addShape(sketch, "polyline", {});
  let end = start;
  return {
    extend(point) {
      end = point;
      tape.setAttribute("points", `${start} ${end}`);
    },
    end() {
      const terrain = map.terrain;
      if (!terrain?.picture || distance(start, end) < 0.2 || !(metres() > 0)) return undefined;
      const factor = metres() / distance(start, end);
      const [across, down] = [(start[0] - terrain.picture.x) * factor, (start[1] - terrain.picture.y) * factor];
      // The top corners of hexagons lie half a metre in, and alternate by row.
      const row = Math.round(down / rowPitch(terrain.grid));
      const inset = terrain.grid === "hex" && row % 2 === 0 ? 0.5 : 0;
      const x = rounded(Math.round(across - inset) + inset - across);
      return scale(map, factor, { x, y: rounded(row * rowPitch(terrain.grid) - down) }, edit);
    },
  };
};
