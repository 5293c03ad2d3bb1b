// Where cells lie in the picture, in metres. Distances are the server's business.

/**
 * @typedef {[number, number]} Point metres from the map's top left
 * @typedef {[number, number]} Cell column and row
 * @typedef {{grid: string, width: number, height: number}} Layout
 */

export const ROW = 0.866;
const RADIUS = 0.577;
/** @type {Point[]} */
const HEX = [[0, -RADIUS], [0.5, RADIUS - ROW], [0.5, ROW - RADIUS], [0, RADIUS], [-0.5, ROW - RADIUS], [-0.5, RADIUS - ROW]];
/** @type {Point[]} */
const SQUARE = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

/** @type {(layout: Layout, cell: Cell) => Point} */
export const centre = ({ grid }, [column, row]) =>
  grid === "hex" ? [column + 0.5 + (row & 1) / 2, row * ROW + RADIUS] : [column + 0.5, row + 0.5];

/** @type {(layout: Layout, cell: Cell) => Point[]} */
export function outline(layout, cell) {
  const [x, y] = centre(layout, cell);
  return (layout.grid === "hex" ? HEX : SQUARE).map(([across, down]) => [x + across, y + down]);
}

/** @type {(layout: Layout, point: Point) => Cell | null} */
export function cellAt(layout, [x, y]) {
  /** @type {Cell} */
  let cell = [Math.floor(x), Math.floor(y)];
  if (layout.grid === "hex") {
    /** @type {(row: number) => Cell} */
    const inRow = (row) => [Math.floor(x - (row & 1) / 2), row];
    /** @type {(cell: Cell) => number} */
    const gap = (each) => Math.hypot(centre(layout, each)[0] - x, centre(layout, each)[1] - y);
    const above = Math.floor((y - RADIUS) / ROW);
    cell = inRow(gap(inRow(above)) <= gap(inRow(above + 1)) ? above : above + 1);
  }
  return cell[0] >= 0 && cell[1] >= 0 && cell[0] < layout.width && cell[1] < layout.height ? cell : null;
}

/** One step in a compass direction. @type {(layout: Layout, heading: string) => Point} */
export function stride({ grid }, heading) {
  const across = Number(heading.includes("E")) - Number(heading.includes("W"));
  const down = Number(heading.includes("S")) - Number(heading.includes("N"));
  return grid === "hex" && down ? [across / 2, down * ROW] : [across, down];
}

/** The edge of a block of cells, or of the whole map. @type {(layout: Layout, block?: number[]) => Point[]} */
export function border(layout, [left, top, right, bottom] = [0, 0, layout.width - 1, layout.height - 1]) {
  const [width, height] = [right - left + 1, bottom - top + 1];
  if (layout.grid !== "hex") return [[left, top], [right + 1, top], [right + 1, bottom + 1], [left, bottom + 1]];
  /** @type {(cell: Cell) => Point[]} */
  const cornersOf = ([column, row]) => outline(layout, [left + column, top + row]);
  /** @type {(count: number, cell: (index: number) => Cell, corners: number[]) => Point[]} */
  const side = (count, cell, corners) =>
    Array.from({ length: count }, (_, index) => corners.map((each) => cornersOf(cell(index))[each])).flat();
  return [
    ...side(width, (index) => [index, 0], [5, 0]),
    ...side(height, (index) => [width - 1, index], [1, 2]),
    ...side(width, (index) => [width - 1 - index, height - 1], [2, 3]),
    ...side(height, (index) => [0, height - 1 - index], [4, 5]),
  ];
}

/** The tile that repeats to make the grid. @type {(layout: Layout) => {height: number, d: string}} */
export function gridTile(layout) {
  if (layout.grid !== "hex") return { height: 1, d: shape(outline(layout, [0, 0])) };
  /** @type {Cell[]} */
  const cells = [[0, 0], [-1, 1], [0, 1]];
  return { height: 2 * ROW, d: cells.map((cell) => shape(outline(layout, cell))).join("") };
}

/** @type {(points: Point[]) => string} */
export const line = (points) => `M${points.map(([x, y]) => `${+x.toFixed(3)} ${+y.toFixed(3)}`).join("L")}`;
/** @type {(points: Point[]) => string} */
export const shape = (points) => `${line(points)}z`;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** Text is set in centimetres, since browsers round or refuse tiny font sizes. */
export const IN_CENTIMETRES = "scale(.01)";

/**
 * They share one transform, since each one more slows every frame.
 * @param {[Point, string | number][]} texts
 */
export const labels = (texts) => svg("g", { transform: IN_CENTIMETRES }, ...texts.map(([[x, y], text]) => svg("text", { x: x * 100, y: y * 100 }, String(text))));
