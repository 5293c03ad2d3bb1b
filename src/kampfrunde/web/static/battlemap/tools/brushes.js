// Painting terrain, drawing walls, doors and windows, and erasing them.
import { addShape, along, distance, distanceTo, doorNear, nearest, nearestOn, rounded, shareAt } from "./strokes.js";

/** @typedef {import("./strokes.js").Pair} Pair */
/** @typedef {import("./strokes.js").Brush} Brush */
/** @typedef {import("./strokes.js").Edit} Edit */
/** @typedef {import("../map.js").BattleMap} BattleMap */
/** @typedef {"cover" | "obstacles" | "danger" | "chasm"} Kind */

// All in metres.
const SAMPLE = 0.1;
const CATCHES = 0.3;
const TAPS = 0.6;

/**
 * Fills the gaps that a fast stroke leaves between two events.
 * @param {Pair} last
 * @param {(point: Pair) => void} visit
 * @returns {(point: Pair) => void}
 */
export function gapless(last, visit) {
  return (point) => {
    const steps = Math.max(1, Math.ceil(distance(last, point) / SAMPLE));
    for (let step = 1; step <= steps; step++) visit(along(last, point, step / steps));
    last = point;
  };
}

/** Of walls and windows. @type {(map: BattleMap) => Pair[][]} */
const wallSegments = (map) =>
  [...(map.terrain?.walls ?? []), ...(map.terrain?.windows ?? [])].flatMap((wall) => wall.slice(1).map((end, index) => [wall[index], end]));

/** @type {(map: BattleMap) => Pair[][]} */
const doorSegments = (map) => (map.terrain?.doors ?? []).map((door) => door.bounds);

/** @type {(map: BattleMap, kinds: Kind[]) => Set<string>} */
const cellsWith = (map, kinds) => new Set(kinds.flatMap((kind) => map.terrain?.[kind] ?? []).map(String));

/** @type {(map: BattleMap, kind: Kind, edit: Edit) => Brush} */
export const painter = (map, kind, edit) => (start, sketch) => {
  const done = cellsWith(map, [kind]);
  /** @type {Pair[]} */
  const cells = [];
  return {
    extend: gapless(start, (point) => {
      const cell = map.cellAt(point);
      if (!cell || done.has(String(cell))) return;
      done.add(String(cell));
      cells.push(cell);
      addShape(sketch, "polygon", { points: map.outline(cell).join(" ") });
    }),
    end: () => (cells.length ? edit("paint", { terrain: kind, cells }) : undefined),
  };
};

/**
 * The stretch of about a metre around a point, so that a long wall can get a breach.
 * @type {(point: Pair, segment: Pair[]) => Pair[]}
 */
function stretchAt(point, [start, end]) {
  const count = Math.max(1, Math.round(distance(start, end)));
  const index = Math.min(count - 1, Math.floor(shareAt(point, start, end) * count));
  return [along(start, end, index / count), along(start, end, (index + 1) / count)];
}

/** @type {(map: BattleMap, edit: Edit) => Brush} */
export const eraser = (map, edit) => (start, sketch) => {
  const painted = cellsWith(map, ["cover", "obstacles", "danger", "chasm"]);
  const doors = new Set(doorSegments(map));
  const segments = [...wallSegments(map), ...doors];
  /** @type {Pair[]} */
  const cells = [];
  /** @type {Map<string, Pair[]>} */
  const walls = new Map();
  /** @type {(point: Pair, segment: Pair[], axis: number) => boolean} */
  const beside = (point, [one, other], axis) =>
    Math.abs(2 * point[axis] - one[axis] - other[axis]) <= Math.abs(one[axis] - other[axis]) + 2 * CATCHES;
  return {
    extend: gapless(start, (point) => {
      const cell = map.cellAt(point);
      if (cell && painted.delete(String(cell))) {
        cells.push(cell);
        addShape(sketch, "polygon", { points: map.outline(cell).join(" ") });
      }
      const near = segments.filter((each) => beside(point, each, 0) && beside(point, each, 1));
      // At a corner only the nearer wall goes, but the tiny pieces of a curve go together.
      const closest = nearest(near, (each) => distanceTo(point, each), CATCHES);
      for (const segment of near) {
        const tiny = distance(segment[0], segment[1]) < CATCHES && distanceTo(point, segment) < CATCHES;
        if (segment !== closest && !tiny) continue;
        const stretch = doors.has(segment) ? segment : stretchAt(point, segment);
        if (!walls.has(String(stretch))) addShape(sketch, "polyline", { points: stretch.join(" ") });
        walls.set(String(stretch), stretch);
      }
    }),
    end: () => (cells.length || walls.size ? edit("erase", { cells, walls: [...walls.values()] }) : undefined),
  };
};

/**
 * The nearest corner of a cell, or the end of a wall if that is nearer.
 * @type {(map: BattleMap, point: Pair, ends: Pair[]) => Pair | undefined}
 */
function snapped(map, point, ends) {
  const cells = [-0.5, 0, 0.5].flatMap((x) => [-0.5, 0, 0.5].map((y) => map.cellAt([point[0] + x, point[1] + y])));
  const corners = cells.flatMap((cell) => (cell ? map.outline(cell) : []));
  const best = nearest([...ends, ...corners], (each) => distance(point, each), 1);
  return best && [rounded(best[0]), rounded(best[1])];
}

/** @type {(map: BattleMap, kind: "wall" | "door" | "window", edit: Edit) => Brush} */
export const wallDrawer = (map, kind, edit) => (start, sketch) => {
  const door = kind === "door";
  const walls = wallSegments(map);
  const ends = [...walls, ...doorSegments(map)].flat();
  const preview = addShape(sketch, "polyline", {});
  let [from, to, reached] = [snapped(map, start, ends), snapped(map, start, ends), start];
  const tapped = () => door && distance(start, reached) < CATCHES;

  /** A door or window drawn along a wall must lie exactly on it to make an opening. */
  function line() {
    if (!from || !to) return [];
    const wall = kind !== "wall" && nearest(walls, (each) => Math.max(distanceTo(start, each), distanceTo(reached, each)), CATCHES);
    return wall ? [from, to].map((point) => nearestOn(point, wall[0], wall[1])) : [from, to];
  }

  return {
    extend(point) {
      reached = point;
      to = snapped(map, point, ends) ?? to;
      from ??= to; // for a drag that began off the map
      preview.setAttribute("points", tapped() ? "" : line().join(" "));
    },
    end() {
      if (tapped()) {
        const at = doorNear(map, start, TAPS);
        return at && edit("door", { at });
      }
      const points = line();
      return points.length && distance(points[0], points[1]) ? edit("wall", { points, door, window: kind === "window" }) : undefined;
    },
  };
};
