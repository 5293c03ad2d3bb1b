// The figures on the map. Each keeps its node, so that it glides when its place changes.
import { IN_CENTIMETRES, centre, stride, svg } from "./shapes.js";

/**
 * @typedef {import("./shapes.js").Point} Point
 * @typedef {import("./map.js").Figure} Figure
 * @typedef {import("./map.js").Terrain} Terrain
 */

// Sides differ in shape as well as in colour.
const BODIES = [
  "M-40 0a40 40 0 1 0 80 0a40 40 0 1 0-80 0z",
  "M-24-35h48q11 0 11 11v48q0 11-11 11h-48q-11 0-11-11v-48q0-11 11-11z",
  "M-21-37h42l21 37-21 37h-42l-21-37z",
  "M0-43l41 30-16 48h-50l-16-48z",
];
const LONGEST_NAME = 14;
const MOST_BADGES = 2;
const GLIDE = { duration: 600, easing: "ease-in-out" };
// More would stutter, and hold up the next answer.
const MOST_GLIDING = 24;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * "Schurke 2" gives "S2", "Ritter" gives "Ri".
 * @param {string} name
 * @param {boolean} longer "Sc2", for when a "Söldner 2" is there too
 */
function initials(name, longer) {
  const number = name.match(/ (\d{1,3})(?: \(.*\))?$/)?.[1];
  const [first = [], second] = name.trim().split(/\s+/).map((word) => [...word]);
  return first.slice(0, longer ? 2 : 1).join("") + (number ?? second?.[0] ?? first[longer ? 2 : 1] ?? "");
}

/** @param {Figure[]} figures */
function distinctInitials(figures) {
  const usual = figures.map((each) => initials(each.name, false));
  /** @param {number} index */
  const kind = (index) => figures[index].name.split(" ")[0];
  const lastWith = new Map(usual.map((each, index) => [each, index]));
  const clashing = new Set();
  for (const [index, each] of usual.entries()) {
    const other = lastWith.get(each) ?? index;
    if (kind(other) !== kind(index)) clashing.add(kind(index)).add(kind(other));
  }
  return usual.map((each, index) => (clashing.has(kind(index)) ? initials(figures[index].name, true) : each));
}

/**
 * The conditions, each with the rounds that it has left. Where there is no room, a few letters of the first stand for all.
 * @param {Figure["badges"]} badges
 * @param {number} size
 */
function conditions(badges, size) {
  /** @type {(kind: string, y: number, letters: number, badge: Figure["badges"][0], more: boolean) => SVGElement} */
  const pill = (kind, y, letters, { name, left, secret }, more) => {
    const text = `${[...name].slice(0, letters).join("")}${left === null ? "" : ` ${left}`}${more ? " +" : ""}`;
    const width = 15 * [...text].length + 28;
    const frame = svg("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 });
    return svg("g", { class: `borne ${kind}${secret ? " secret" : ""}`, transform: `translate(0 ${y})` }, frame, svg("text", {}, text));
  };
  const listed = badges.slice(0, MOST_BADGES);
  return [
    ...listed.map((each, line) => pill("in-full", 42 * size + 56 + 35 * line, LONGEST_NAME, each, line === MOST_BADGES - 1 && badges.length > MOST_BADGES)),
    ...listed.slice(0, 1).map((each) => pill("in-short", -40 * size, 3, each, badges.length > 1)),
  ];
}

/** @type {(layer: Element, figure: Figure) => Node} */
function likeness(layer, { emblem, portrait }) {
  if (portrait) return svg("image", { class: "portrait", href: portrait, x: -31, y: -31, width: 62, height: 62, "clip-path": "url(#map-face)" });
  const drawing = layer.closest("svg")?.querySelector(`[data-emblem="${emblem}"] path`);
  return svg("path", { class: "emblem", d: drawing?.getAttribute("d") ?? "", transform: `scale(.62) ${drawing?.getAttribute("transform") ?? ""}` });
}

/**
 * Without the numbers there is no bar, and only the cross tells of wounds.
 * @type {(life: [number, number], size: number) => SVGElement[]}
 */
function lifeBar([left, full], size) {
  const [half, share] = [30 * size, Math.max(0, left) / full];
  const start = `M${-half} ${40 * size}h`;
  const level = share > 1 / 2 ? "high" : share > 1 / 4 ? "middle" : "low";
  return [svg("path", { class: "life-track", d: start + 2 * half }), svg("path", { class: `life-left ${level}`, d: start + Math.round(2 * half * share) })];
}

/** @type {(layer: Element, terrain: Terrain, figure: Figure, short: string) => SVGElement} */
function face(layer, terrain, figure, short) {
  const { name, colour, size, heading, speed, state, mounted, badges, life, arrival } = figure;
  const [across, down] = stride(terrain, heading);
  const angle = Math.atan2(down, across);
  const turn = `rotate(${(angle * 180) / Math.PI})`;
  const letters = [...name];
  const shown = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 4).join("")}…${letters.slice(-3).join("")}` : name;
  const caption = svg("text", { class: "caption", y: 42 * size + 22 }, shown);
  // Who has yet to come shows only when, as at a wave's entrance in the fight.
  if (arrival) {
    const place = svg("g", { transform: `scale(${size})` }, svg("path", { class: "shape", d: BODIES[colour] }), svg("text", { class: "arrival" }, arrival));
    return svg("g", { transform: IN_CENTIMETRES }, place, caption);
  }
  /** In an upper corner, unless the nose is there. @type {(kind: string, side: number, sign: SVGElement) => SVGElement} */
  const badge = (kind, side, sign) => {
    const place = down < 0 && across * side > 0 ? `${side * 46 * size} ${-4 * size}` : `${side * 34 * size} ${-35 * size}`;
    return svg("g", { class: `badge ${kind}`, transform: `translate(${place})` }, svg("circle", { r: 17 }), sign);
  };
  const body = [
    svg("circle", { class: "ring", r: 56 }),
    mounted && svg("ellipse", { class: "mount", rx: 58, ry: 27, transform: turn }),
    state !== "down" && svg("path", { class: "nose", d: "M28-20L59 0L28 20z", transform: turn }),
    svg("path", { class: "shape", d: BODIES[colour] }),
    likeness(layer, figure),
    state === "down" && svg("path", { class: "cross", d: "M-30-30L30 30M30-30L-30 30" }),
  ];
  const width = 19 * [...short].length + 10;
  const [x, y] = [50 * size - width / 2, 40 * size - 20];
  const parts = [
    svg("g", { transform: `scale(${size})` }, ...body.filter((each) => each !== false)),
    ...(life && state !== "down" ? lifeBar(life, size) : []),
    svg("rect", { class: "tag", x: x - width / 2, y: y - 15, width, height: 30, rx: 9 }),
    svg("text", { class: "initials", x, y }, short),
    speed > 0 && badge("speed", 1, svg("text", {}, String(speed))),
    state === "hurt" && !life && badge("wound", -1, svg("path", { d: "M-10 0h20M0-10v20" })),
    state === "yielded" && badge("flag", -1, svg("text", {}, "⚑")),
    caption,
    ...conditions(badges, size),
  ];
  return svg("g", { transform: IN_CENTIMETRES }, ...parts.filter((each) => each !== false));
}

/** @param {Point} point */
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

/**
 * The cells of a declared path before the one that has been reached. None if that is not on it.
 * @type {(terrain: Terrain, path: Figure["path"], reached: Figure["cell"]) => Point[]}
 */
function passed(terrain, path, reached) {
  const index = path.findIndex(([column, row]) => column === reached[0] && row === reached[1]);
  return path.slice(0, Math.max(0, index)).map(([column, row]) => centre(terrain, [column, row]));
}

export class Tokens {
  #layer;
  /** @type {Map<string, {node: SVGElement, looks: string, path: Figure["path"], point?: Point, gliding?: Animation}>} */
  #shown = new Map();

  /** @param {Element} layer */
  constructor(layer) {
    this.#layer = layer;
  }

  /**
   * @param {Terrain} terrain
   * @param {Figure[]} figures
   * @param {import("./map.js").Choice["targets"]} targets
   * @param {string | null} ownHandle
   */
  show(terrain, figures, targets, ownHandle) {
    const gone = new Set(this.#shown.keys());
    const places = figures.map((each) => centre(terrain, each.cell));
    const labels = distinctInitials(figures);
    const moving = figures.filter(({ handle, cell }) => this.#shown.get(handle)?.node.dataset.at !== String(cell));
    for (const [index, figure] of figures.entries()) {
      const { handle, name, colour, heading, speed, state, mounted, hidden, asked } = figure;
      const own = handle === ownHandle;
      gone.delete(handle);
      const token = this.#shown.get(handle) ?? { node: svg("g", { "data-token": handle }), looks: "", path: [] };
      this.#shown.set(handle, token);
      const looks = JSON.stringify([terrain.grid, name, labels[index], colour, heading, speed, state, mounted, figure.size, figure.badges, figure.emblem, figure.portrait, figure.life]);
      if (looks !== token.looks) token.node.replaceChildren(face(this.#layer, terrain, figure, labels[index]));
      token.looks = looks;
      // The fallen lie underneath.
      if (state === "down" && !token.node.classList.contains("is-down")) this.#layer.prepend(token.node);
      else if (!token.node.parentNode) this.#layer.append(token.node);
      // A name is left out where it would run into a neighbour.
      const [x, y] = places[index];
      const depth = (figure.badges.length ? 1.9 : 1.1) + (figure.size - 1) / 2;
      const crowded = places.some(([otherX, otherY], other) => {
        const beyond = (figures[other].size - 1) / 2;
        return other !== index && Math.abs(otherX - x) < 1.3 + beyond && otherY >= y && otherY < y + depth + beyond;
      });
      const marks = Object.entries({ [state]: true, crowded, hidden, asked, own, attacker: figure.role === "attacker", defender: figure.role === "defender", target: targets[handle]?.enemy });
      const classes = marks.filter(([, on]) => on).map(([mark]) => `is-${mark}`);
      // Setting an attribute to what it is still makes the browser paint the map anew.
      const className = ["token", `side-${colour}`, ...classes].join(" ");
      if (token.node.getAttribute("class") !== className) token.node.setAttribute("class", className);
      if (token.node.dataset.at !== String(figure.cell)) token.node.dataset.at = String(figure.cell);
      if (moving.length > MOST_GLIDING) this.#put(handle, [x, y]);
      this.glide(handle, [x, y], passed(terrain, token.path, figure.cell));
      token.path = figure.path;
    }
    for (const handle of gone) {
      this.#shown.get(handle)?.node.remove();
      this.#shown.delete(handle);
    }
  }

  /** @type {(handle: string, point: Point, via?: Point[]) => void} */
  glide(handle, point, via = []) {
    const token = this.#shown.get(handle);
    if (!token) return;
    const { node, point: before } = token;
    node.classList.toggle("is-held", false);
    if (String(before) === String(point)) return;
    // Halfway through an earlier move it sets out from where it is drawn. Asking for that is slow.
    const start = token.gliding ? getComputedStyle(node).transform : before && translation(before);
    this.#put(handle, point);
    if (!start || calm.matches) return;
    token.gliding = node.animate({ transform: [start, ...[...via, point].map(translation)] }, GLIDE);
    token.gliding.onfinish = () => (token.gliding = undefined);
  }

  /** Under a finger, where it must not lag. @type {(handle: string, point: Point) => void} */
  hold(handle, point) {
    this.#shown.get(handle)?.node.classList.add("is-held");
    this.#put(handle, point);
  }

  /** @type {(handle: string, point: Point) => void} */
  #put(handle, point) {
    const token = this.#shown.get(handle);
    if (!token) return;
    token.gliding?.cancel();
    token.gliding = undefined;
    token.point = point;
    token.node.style.transform = translation(point);
  }
}
