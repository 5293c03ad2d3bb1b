// Covering and uncovering the map.
import { element } from "../../shared/common.js";
import { gapless } from "./brushes.js";
import { addShape, along, distance } from "./strokes.js";

/** @typedef {import("./strokes.js").Pair} Pair */
/** @typedef {import("./strokes.js").Edit} Edit */
/** @typedef {import("../map.js").BattleMap} BattleMap */

// In metres.
const TAP = 0.3;
const BESIDE_A_DOOR = 0.6;

/**
 * A drag paints. A tap takes the whole room, if the map has walls.
 * @type {(map: BattleMap, verb: "fog" | "uncover", edit: Edit) => import("./strokes.js").Brush}
 */
export const fogBrush = (map, verb, edit) => (start, sketch) => {
  const radius = Number(element("#fog-brush", HTMLSelectElement).value) / 2;
  const offsets = Array.from({ length: 2 * radius }, (_, index) => index + 0.5 - radius);
  const visited = new Set();
  /** @type {Pair[]} */
  const cells = [];
  let room = map.terrain?.walls.length ? map.cellAt(start) : null;
  const paint = gapless(start, (point) => {
    const middle = map.cellAt(point);
    if (!middle) return;
    for (const down of offsets) {
      for (const across of offsets) {
        /** @type {Pair} */
        const at = map.centre([middle[0] + across, middle[1] + down]);
        const cell = distance(at, map.centre(middle)) <= radius && map.cellAt(at);
        if (!cell || visited.has(String(cell))) continue;
        visited.add(String(cell));
        if (map.isUnderFog(cell) === (verb === "fog")) continue;
        cells.push(cell);
        addShape(sketch, "polygon", { points: map.outline(cell).join(" ") });
      }
    }
  });
  return {
    extend(point) {
      if (distance(start, point) >= TAP) room = null;
      if (!room) paint(point);
    },
    end: () => (room ? edit(verb, { room }) : cells.length ? edit(verb, { cells }) : undefined),
  };
};

/** The covered cell behind a door, if the one before it is not. @type {(map: BattleMap, bounds: Pair[]) => Pair | null} */
function cellBehind(map, [one, other]) {
  const [x, y] = along(one, other, 0.5);
  const share = BESIDE_A_DOOR / distance(one, other);
  const sides = [share, -share].map((each) => map.cellAt([x + (other[1] - one[1]) * each, y - (other[0] - one[0]) * each]));
  const covered = sides.filter(map.isUnderFog);
  return covered.length === 1 ? covered[0] : null;
}

/** The offer stands while the door that was opened last has fog behind it. @type {(map: BattleMap, edit: Edit) => void} */
export function offerRoomsBehindDoors(map, edit) {
  const button = element("#uncover-behind", HTMLElement);
  const closedDoors = () => new Set(map.terrain?.doors.filter((each) => each.closed).map((each) => String(each.bounds)));
  let closed = closedDoors();
  let opened = "";
  /** @type {Pair | null} */
  let room = null;
  map.addEventListener("change", () => {
    const open = map.terrain?.doors.filter((each) => !each.closed).map((each) => each.bounds) ?? [];
    opened = String(open.find((each) => closed.has(String(each))) ?? opened);
    closed = closedDoors();
    const door = open.find((each) => String(each) === opened);
    room = door ? cellBehind(map, door) : null;
    button.hidden = !room;
  });
  button.addEventListener("click", (event) => event.detail > 1 || edit("uncover", { room }));
}
