// Draws the terrain, the cells on offer and the declared plans.
import { border, centre, gridTile, labels, line, outline, shape, svg } from "./shapes.js";

/**
 * @typedef {import("./shapes.js").Point} Point
 * @typedef {import("./shapes.js").Cell} Cell
 * @typedef {import("./map.js").Terrain} Terrain
 * @typedef {import("./map.js").Figure} Figure
 * @typedef {{from: unknown, draw: () => SVGElement}} Drawing `from` is all that it depends on
 */

/** @type {("cover" | "danger" | "chasm" | "obstacles")[]} */
export const TERRAIN_KINDS = ["cover", "danger", "chasm", "obstacles"];

/** The sides that no two of the cells share. @type {(terrain: Terrain, cells: Cell[]) => string} */
function edgeOf(terrain, cells) {
  const sides = new Map();
  for (const corners of cells.map((cell) => outline(terrain, cell))) {
    for (const [index, from] of corners.entries()) {
      const to = corners[(index + 1) % corners.length];
      const middle = `${Math.round(20 * (from[0] + to[0]))},${Math.round(20 * (from[1] + to[1]))}`;
      if (!sides.delete(middle)) sides.set(middle, line([from, to]));
    }
  }
  return [...sides.values()].join("");
}

/**
 * One path for each kind of thing, however large the map is.
 * @param {(selector: string) => Element} part
 * @param {Terrain} terrain
 * @param {string} base
 */
export function drawTerrain(part, terrain, base) {
  const { height, d } = gridTile(terrain);
  part("#map-lattice").setAttribute("width", "1");
  part("#map-lattice").setAttribute("height", String(height));
  part("#map-lattice path").setAttribute("d", d);
  const edge = shape(border(terrain));
  part(".map-ground").setAttribute("d", edge);
  /** @type {(closed: boolean) => string} */
  const doors = (closed) => terrain.doors.filter((each) => each.closed === closed).map((each) => line(each.bounds)).join("");
  const walls = terrain.walls.map(line).join("");
  const obstacleEdge = terrain.picture ? edgeOf(terrain, terrain.obstacles) : "";
  const windows = terrain.windows.map(line).join("");
  part(".map-terrain").replaceChildren(
    ...TERRAIN_KINDS.map((kind) => svg("path", { class: kind, d: terrain[kind].map((cell) => shape(outline(terrain, cell))).join("") })),
    svg("path", { class: "obstacle-edge", d: obstacleEdge }),
    svg("path", { class: "obstacle-edge dark", d: obstacleEdge }),
    svg("path", { class: "grid", d: edge }),
    svg("path", { class: "wall-edge", d: walls }),
    svg("path", { class: "walls", d: walls }),
    svg("path", { class: "window-frame", d: windows }),
    svg("path", { class: "window-glass", d: windows }),
    svg("path", { class: "window-bar", d: windows }),
    svg("path", { class: "door-open", d: doors(false) }),
    svg("path", { class: "door-frame", d: doors(true) }),
    svg("path", { class: "door-closed", d: doors(true) }),
  );
  part(".map-terrain").classList.toggle("on-picture", Boolean(terrain.picture));
  part(".map-fog").setAttribute("d", terrain.fog.map((block) => shape(border(terrain, block))).join(""));
  part("#map-edge path").setAttribute("d", edge);
  drawTiles(part(".map-tiles"), terrain, base);
  const image = part(".map-picture");
  const { id, ...box } = (!terrain.tiles && terrain.picture) || { id: "", width: 0, height: 0 };
  for (const [key, value] of Object.entries(box)) image.setAttribute(key, String(value));
  const address = `${base}/picture/${id}`;
  if (!id) image.removeAttribute("href");
  else if (image.getAttribute("href") !== address) image.setAttribute("href", address);
}

/**
 * Under fog, players get the picture in tiles. An outdated one stays until its successor has come.
 * @type {(layer: Element, terrain: Terrain, base: string) => void}
 */
function drawTiles(layer, { tiles = [], picture }, base) {
  const outdated = new Map([...layer.children].map((each) => [each.getAttribute("href"), each]));
  const loading = tiles.flatMap(({ name, href = `${base}/picture/${picture?.id}/${name}`, ...box }) => {
    const image = outdated.get(href) ?? layer.appendChild(svg("image", { href, preserveAspectRatio: "none" }));
    image.addEventListener("error", () => image.remove()); // so that it is asked for again
    for (const [key, value] of Object.entries(box)) image.setAttribute(key, String(value));
    image.classList.remove("outdated");
    if (outdated.delete(href)) return [];
    return new Promise((done) => ["load", "error"].forEach((kind) => image.addEventListener(kind, done)));
  });
  outdated.forEach((each) => each.classList.add("outdated"));
  Promise.all(loading).then(() => outdated.forEach((each) => each.matches(".outdated") && each.remove()));
}

/** @type {(text: string) => Cell} */
export const cellFrom = (text) => [parseInt(text), Number(text.split(",")[1])];

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws only what is not there yet, since in a crowd most plans outlast an answer.
 * @type {(layer: Element, drawings: Drawing[]) => void}
 */
export function redraw(layer, drawings) {
  const missing = new Map(drawings.map(({ from, draw }) => [JSON.stringify(from), draw]));
  for (const node of [...layer.children]) if (!missing.delete(drawnFrom.get(node) ?? "")) node.remove();
  for (const [from, draw] of missing) drawnFrom.set(layer.appendChild(draw()), from);
}

/** @type {(terrain: Terrain, choice: import("./map.js").Choice | null) => Drawing[]} */
export function offeredCells(terrain, choice) {
  const cells = Object.entries(choice?.cells ?? {}).map(([key, { speed }]) => ({ key, speed, cell: cellFrom(key) }));
  const draw = () => {
    const outlines = cells.map(({ key, cell }) => svg("path", { d: shape(outline(terrain, cell)), "data-cell": key, class: key === choice?.suggested ? "suggested" : "" }));
    return svg("g", {}, ...outlines, labels(cells.map(({ cell, speed }) => [centre(terrain, cell), speed])));
  };
  return cells.length ? [{ from: [terrain.grid, cells, choice?.suggested], draw }] : [];
}

/** From the rim of one token to the rim of another. @type {(start: Point, end: Point, kind: string, sizes?: number[]) => SVGElement} */
export function arrow([x1, y1], [x2, y2], kind, sizes = [1, 1]) {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [from, to] = sizes.map((size) => (size * Math.min(0.48, (length * 0.72) / (sizes[0] + sizes[1]))) / length);
  const [across, down] = [x2 - x1, y2 - y1];
  return svg("path", { class: kind, d: line([[x1 + across * from, y1 + down * from], [x2 - across * to, y2 - down * to]]) });
}

/**
 * Each path, with a numbered stop where a third of it ends, and an arrow to each declared target.
 * A cell on offer keeps its own number, the speed.
 * @type {(terrain: Terrain, figures: Figure[], offered: object) => Drawing[]}
 */
export function plans(terrain, figures, offered) {
  const byHandle = new Map(figures.map((each) => [each.handle, each]));
  return figures.flatMap(({ handle, cell, size, path, target, colour }) => {
    const goal = byHandle.get(target ?? "");
    const stops = path.filter(([column, row, third], index) => path[index + 1]?.[2] !== third && !(`${column},${row}` in offered));
    /** @param {number[]} step */
    const at = ([column, row]) => centre(terrain, [column, row]);
    const draw = () => {
      const parts = goal ? [arrow(at(cell), at(goal.cell), "to-target", [size, goal.size])] : [];
      if (path.length) parts.push(svg("path", { class: "course", d: line([cell, ...path].map(at)) }));
      parts.push(...stops.map(at).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.23 })), labels(stops.map((each) => [at(each), each[2]])));
      return svg("g", { class: `side-${colour}`, "data-plan": handle }, ...parts);
    };
    return goal || path.length ? [{ from: [terrain.grid, handle, colour, cell, size, path, stops, goal?.cell, goal?.size], draw }] : [];
  });
}

/**
 * The cells on which waves will come in, each with its round. Only the GM is sent any.
 * @type {(terrain: Terrain, waves: import("./map.js").Wave[]) => Drawing[]}
 */
export function entrances(terrain, waves) {
  return waves.map((wave) => ({ from: [terrain.grid, wave], draw: () => entrance(terrain, wave) }));
}

/** @type {(terrain: Terrain, wave: import("./map.js").Wave) => SVGElement} */
function entrance(terrain, { cells, colour, name, round }) {
  const outlines = cells.map((cell) => svg("path", { d: shape(outline(terrain, cell)) }));
  const rounds = labels(cells.map((cell) => [centre(terrain, cell), round ?? "⇥"]));
  const [x, y] = centre(terrain, cells.reduce((lowest, each) => (each[1] > lowest[1] ? each : lowest)));
  return svg("g", { class: `entrance side-${colour}` }, ...outlines, rounds, svg("g", { class: "caption" }, labels([[[x, y + 0.72], name]])));
}
