// The battle map, for the GM, the phones and the shared screen. Its markup is templates/battlemap/map.html.
import { messageOf, request } from "../shared/common.js";
import { Camera, NAMES_FROM } from "./camera.js";
import { cellFrom, drawTerrain, entrances, offeredCells, plans, redraw } from "./layers.js";
import { Input } from "./input.js";
import { Readings } from "./readings.js";
import { cellAt, centre, outline } from "./shapes.js";
import { distance, nearest } from "./tools/strokes.js";
import { Tokens } from "./tokens.js";

/**
 * @typedef {import("./shapes.js").Point} Point
 * @typedef {import("./shapes.js").Cell} Cell
 * @typedef {import("./camera.js").Tool} Tool
 * @typedef {{id: string, x: number, y: number, width: number, height: number}} Picture
 * @typedef {{version: string, grid: string, width: number, height: number, cover: Cell[],
 *   obstacles: Cell[], danger: Cell[], chasm: Cell[], walls: Point[][], doors: {bounds: Point[], closed: boolean}[],
 *   windows: Point[][], picture: Picture | null, fog: number[][],
 *   tiles?: {name?: string, href?: string, x: number, y: number, width: number, height: number}[]}} Terrain
 * @typedef {{handle: string, name: string, colour: number, cell: Cell, size: number, heading: string, speed: number,
 *   emblem: string, portrait: string | null, life: [number, number] | null,
 *   state: string, hidden: boolean, mounted: boolean, asked: boolean, role?: string | null, arrival?: string | null,
 *   path: [number, number, number][], target: string | null,
 *   badges: {name: string, left: number | null, secret: boolean, text: string}[], injuries: string[]}} Figure
 * @typedef {{question: string, fighter: string, verb: string,
 *   cells: Record<string, {speed: number, path: string[], at_once: boolean}>, suggested?: string | null,
 *   any_cell?: {verb: string, at_once: boolean}, targets: Record<string, {enemy: boolean, at_once: boolean}>}} Choice
 * @typedef {{cells: Cell[], colour: number, name: string, round: number | null}} Wave
 * @typedef {{terrain: string, figures: Figure[], own: string | null, choice: Choice | null, cut_off?: boolean, waves?: Wave[]}} Scene
 * @typedef {(command: Record<string, any>) => Promise<{error?: string | null}>} Send
 * @typedef {{base: string, send?: Send, gm?: boolean, whole?: boolean, byThumb?: boolean, terrains?: Record<string, Terrain>}} Options
 *   `whole` keeps all of the map in view, not the figures; `byThumb` stays close to the own figure; `terrains` are at hand, by version, and need no request
 */

const NO_LAYOUT = { grid: "square", width: 0, height: 0 };
// Pixels to the metre below which a cell is hard to hit, and a token hard to read.
const TAPPABLE = 20;
const LEGIBLE = 15;
// On a phone: what a cell should have, and what it keeps even if not all on offer then fit.
const THUMB = 44;
const LEAST_FOR_A_THUMB = 32;
// A view that is too far for names closes in, but only for a gain that is worth the jump.
const WORTH_CLOSING_IN = 1.3;

/** Fires "change" when the terrain has been drawn anew, or has gone, and "scene" at every update. */
export class BattleMap extends EventTarget {
  /** @type {Terrain | null} */
  terrain = null;
  /** @type {Scene | null} */
  scene = null;
  /** @type {Scene | null} the latest, which may still wait for its terrain */
  #wanted = null;
  #container;
  #input;
  #whole;
  #byThumb;
  #terrains;
  #fittedToFigures = false;

  /**
   * @param {Element} container holds the markup of map.html
   * @param {Options} options
   */
  constructor(container, options) {
    super();
    this.#container = container;
    this.base = options.base;
    this.#whole = options.whole;
    this.#byThumb = options.byThumb;
    this.#terrains = options.terrains;
    this.view = /** @type {SVGSVGElement} */ (this.part(".map-view"));
    this.overlay = /** @type {SVGGElement} */ (this.part(".map-overlay"));
    this.picture = /** @type {SVGImageElement} */ (this.part(".map-picture"));
    this.tokens = new Tokens(this.part(".map-tokens"));
    this.readings = new Readings(this);
    this.#input = new Input(this, options);
    this.camera = new Camera(this.view, (event) => this.#input.gesture(event), () => this.#frame(true));
    this.view.classList.toggle("draggable", Boolean(options.gm));
  }

  /** @param {string} selector */
  part(selector) {
    const found = this.#container.querySelector(selector);
    if (!found) throw new Error(`The map has no ${selector}`);
    return found;
  }

  /** @type {(event: {clientX: number, clientY: number}) => Point} */
  pointAt = (event) => this.camera.pointAt(event);
  /** @type {(point: Point) => Cell | null} */
  cellAt = (point) => cellAt(this.terrain ?? NO_LAYOUT, point);
  /** @type {(cell: Cell) => Point} */
  centre = (cell) => centre(this.terrain ?? NO_LAYOUT, cell);
  /** @type {(cell: Cell) => Point[]} */
  outline = (cell) => outline(this.terrain ?? NO_LAYOUT, cell);

  /** @type {(cell: Cell | null) => boolean} */
  isUnderFog = (cell) =>
    Boolean(cell && this.terrain?.fog.some(([left, top, right, bottom]) => left <= cell[0] && cell[0] <= right && top <= cell[1] && cell[1] <= bottom));

  /** @param {string | undefined} handle */
  figure(handle) {
    return this.scene?.figures.find((each) => each.handle === handle);
  }

  /** Whoever stands there, before anyone who lies there. @param {Cell | null} cell */
  figureAt(cell) {
    const there = this.scene?.figures.filter((each) => String(each.cell) === String(cell)) ?? [];
    const [x, y] = cell ? this.centre(cell) : [NaN, NaN];
    const over = this.scene?.figures.filter((each) => {
      const [middleX, middleY] = this.centre(each.cell);
      return Math.hypot(x - middleX, y - middleY) < each.size / 2 + 0.01;
    });
    const nearestFirst = [...there, ...(over ?? [])];
    return nearestFirst.find((each) => each.state !== "down") ?? nearestFirst[0];
  }

  /** While it is set, one pointer goes to the tool; two still pan and pinch. @param {Tool | null} tool */
  setTool(tool) {
    this.#input.tool = tool;
    this.#input.setRuler(false);
    this.view.classList.toggle("drawing", tool !== null);
  }

  /** @param {Scene | null} scene */
  async show(scene) {
    this.#wanted = scene;
    const before = this.terrain;
    let terrain = scene && before;
    if (scene && scene.terrain !== before?.version) {
      try {
        terrain = this.#terrains?.[scene.terrain] ?? (await (await request(`${this.base}/terrain`)).json());
      } catch (error) {
        if (this.#wanted === scene) this.readings.refuse(messageOf(error));
        return;
      }
      if (this.#wanted !== scene) return;
    }
    const sameQuestion = scene?.choice?.question === this.scene?.choice?.question;
    /** @type {(each: Scene | null) => string} */
    const places = (each) => JSON.stringify(each?.figures.map(({ cell, path }) => [cell, path]));
    const moved = places(scene) !== places(this.scene);
    this.scene = scene;
    this.terrain = terrain;
    if (!sameQuestion || moved || terrain !== before) this.#input.reset();
    if (scene && terrain) this.#draw(scene, terrain, before, sameQuestion);
    if (terrain !== before) this.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("scene"));
  }

  /** @type {(scene: Scene, terrain: Terrain, before: Terrain | null, sameQuestion: boolean) => void} */
  #draw({ figures, own, choice, waves = [] }, terrain, before, sameQuestion) {
    if (terrain !== before) drawTerrain((selector) => this.part(selector), terrain, this.base);
    redraw(this.part(".map-cells"), offeredCells(terrain, choice));
    redraw(this.part(".map-plans"), [...entrances(terrain, waves), ...plans(terrain, figures, choice?.cells ?? {})]);
    this.tokens.show(terrain, figures, choice?.targets ?? {}, own);
    const [x, y] = this.centre([terrain.width - 1, terrain.height - 1]);
    const otherMap = !before || String(this.camera.extent) !== String([x + 1, y + 0.5]);
    this.camera.extent = [x + 1, y + 0.5];
    if (otherMap) this.camera.steered = false;
    if (otherMap || (!this.#input.tool && !(sameQuestion && this.camera.steered))) this.#frame(otherMap);
  }

  /** The figures; and if they have just been fitted, the whole map. */
  fit() {
    const all = this.#whole || (this.#fittedToFigures && !this.camera.steered);
    const figures = this.scene?.figures.map((each) => this.centre(each.cell)) ?? [];
    this.camera.fit(all || !figures.length ? [[0.8, 0.8], [this.camera.extent[0] - 0.8, this.camera.extent[1] - 0.8]] : figures);
    this.camera.steered = all;
    this.#fittedToFigures = !all;
  }

  /** Keeps what matters in view, and otherwise holds still. @param {boolean} afresh */
  #frame(afresh) {
    const { camera, scene } = this;
    if (this.#whole) return afresh ? this.fit() : undefined;
    if (!scene?.figures.length) return;
    const offered = Object.keys(scene.choice?.cells ?? {}).map((key) => this.centre(cellFrom(key)));
    const actor = this.figure(scene.choice?.fighter);
    const needed = actor ? [this.centre(actor.cell), ...offered] : [];
    if (camera.steered) {
      if (!camera.shows(needed)) camera.fit(needed, camera.scale);
      return;
    }
    const standing = scene.figures.filter((each) => each.state !== "down");
    const awaited = scene.waves?.flatMap((each) => each.cells.map(this.centre)) ?? [];
    const all = [...(standing.length ? standing : scene.figures).map((each) => this.centre(each.cell)), ...offered, ...awaited];
    const least = this.#byThumb ? THUMB : offered.length ? TAPPABLE : LEGIBLE;
    const own = this.figure(scene.own ?? undefined);
    const focus = needed.length ? needed : own && [this.centre(own.cell)];
    if (focus && camera.scaleFor(all) < least) {
      // One moves towards someone, so the nearest opponent belongs in the picture if there is room.
      const others = standing.filter((each) => each.colour !== (actor ?? own)?.colour).map((each) => this.centre(each.cell));
      const wider = [...focus, nearest(others, (each) => distance(each, focus[0])) ?? focus[0]];
      const wanted = camera.scaleFor(wider) < least ? focus : wider;
      if (afresh || camera.scale < least || !camera.shows(wanted)) camera.fit(wanted, offered.length && !this.#byThumb ? 2 * least : least, this.#byThumb ? LEAST_FOR_A_THUMB : 0);
      return;
    }
    const best = camera.scaleFor(all);
    const tooFar = camera.scale < Math.max(Math.min(least, best), Math.min(NAMES_FROM, best / WORTH_CLOSING_IN));
    if (afresh || tooFar || !camera.shows(all)) camera.fit(all);
  }
}
