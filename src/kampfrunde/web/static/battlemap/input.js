// What taps, drags, keys and the map's own buttons mean.
import { abilityAtACell } from "../shared/targets.js";
import { TAP_PIXELS } from "./camera.js";
import { line, shape, stride, svg } from "./shapes.js";
import { distance, doorNear } from "./tools/strokes.js";

/**
 * @typedef {import("./shapes.js").Cell} Cell
 * @typedef {import("./shapes.js").Point} Point
 * @typedef {import("./camera.js").Tool} Tool
 * @typedef {import("./map.js").Figure} Figure
 */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.4;
const DOUBLE_TAP_MS = 400;
// In metres: a tap on a door's bar, and a door at the edge of the keyboard's cell.
const ON_A_DOOR = 0.25;
const BY_A_DOOR = 0.75;

export class Input {
  /** @type {Tool | null} */
  tool = null;
  #map;
  #options;
  /** @type {Cell | null} */
  #cursor = null;
  #measuring = false;
  /** @type {Cell | null} where the ruler waits for its other end */
  #anchor = null;
  /** @type {Record<string, string> | null} the answer's details, while they wait to be confirmed */
  #proposed = null;
  /** @type {Figure | undefined} picked up with the keyboard */
  #carried;
  /** @type {Cell | null} the centre of the area that a player has tapped, and may confirm */
  #aimedAt = null;
  #answered = { at: -Infinity, cell: "" };
  #preview = svg("path", { class: "preview" });

  /**
   * @param {import("./map.js").BattleMap} map
   * @param {import("./map.js").Options} options
   */
  constructor(map, options) {
    this.#map = map;
    this.#options = options;
    map.part(".map-cursor").before(this.#preview);
    map.view.addEventListener("pointermove", (event) => this.#point(this.#cellOf(event)));
    map.view.addEventListener("keydown", (event) => this.#press(event));
    document.addEventListener("toggle", ({ target }) => target instanceof Element && target.matches(".ability") && this.reset(), true);
    const buttons = {
      in: () => map.camera.zoom(ZOOM_STEP),
      out: () => map.camera.zoom(1 / ZOOM_STEP),
      fit: () => map.fit(),
      ruler: () => this.setRuler(!this.#measuring),
      confirm: () => (this.#aimedAt ? this.#offerTap(this.#aimedAt) : this.#proposed && this.#answer(this.#proposed)),
    };
    for (const [name, action] of Object.entries(buttons)) map.part(`[data-map-do="${name}"]`).addEventListener("click", action);
  }

  /** Drops whatever was half done. */
  reset() {
    this.#proposed = this.#anchor = this.#aimedAt = null;
    // eslint-disable-next-line no-restricted-syntax -- it is asked first whether the browser knows the selector
    const usesKeys = CSS.supports("selector(:focus-visible)") && this.#map.view.matches(":focus-visible");
    if (!usesKeys) this.#point(null);
    this.#preview.removeAttribute("d");
    this.#map.readings.clear();
    if (this.#carried) this.#putBack(this.#carried);
    this.#carried = undefined;
  }

  /** @param {boolean} on */
  setRuler(on) {
    this.#measuring = on;
    this.#map.part('[data-map-do="ruler"]').setAttribute("aria-pressed", String(on));
    this.#map.view.classList.toggle("measuring", on);
    this.reset();
    if (on) this.#map.readings.explainRuler();
  }

  /**
   * A press is a tap until it has moved; then it measures, drags a figure or pans.
   * @param {PointerEvent} first
   * @returns {Tool}
   */
  gesture(first) {
    if (this.tool && !this.#measuring) return this.tool;
    const map = this.#map;
    const start = this.#cellOf(first);
    const held = this.#options.gm && !this.#measuring ? map.figureAt(start) : undefined;
    let last = first;
    return {
      move: (event) => {
        const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
        if (last === first && Math.hypot(across, down) < TAP_PIXELS) return;
        const cell = this.#cellOf(event);
        if (held) map.tokens.hold(held.handle, map.pointAt(event));
        else if (!this.#measuring || !start) map.camera.pan(across, down);
        else if (cell && String(cell) !== String(this.#cellOf(last))) map.readings.measure(start, cell);
        this.#anchor = null;
        last = event;
      },
      up: (event) => {
        const point = map.pointAt(first);
        // The middle of a cell is the cell's, even in an open doorway.
        const onCell = this.#measuring || (start && distance(point, map.centre(start)) < ON_A_DOOR && (held || map.scene?.choice?.cells[String(start)]));
        if (last !== first) this.#drop(held, this.#cellOf(event));
        else if (onCell || !this.#swingDoor(point, ON_A_DOOR)) this.#tap(start);
      },
      cancel: () => held && this.#putBack(held),
    };
  }

  /** @param {PointerEvent} event */
  #cellOf(event) {
    return this.#map.cellAt(this.#map.pointAt(event));
  }

  /** Names the cell, and shows the way there if it is on offer, or an ability's area around it. @param {Cell | null} cell */
  #point(cell) {
    const map = this.#map;
    if (!map.terrain || (cell && String(cell) === String(this.#cursor))) return;
    this.#cursor = cell;
    map.part(".map-cursor").setAttribute("d", cell ? shape(map.outline(cell)) : "");
    map.readings.describe(cell, map.figureAt(cell));
    this.#preview.setAttribute("d", this.#courseTo(cell));
    if (cell && !this.#aimedAt && !this.#measuring) this.#showArea(cell, false);
  }

  /** Whether an ability is being aimed at a cell. @type {(cell: Cell, toConfirm: boolean) => boolean} */
  #showArea(cell, toConfirm) {
    const [user, ability] = [this.#map.scene?.choice?.fighter, abilityAtACell()];
    if (user && ability) this.#map.readings.area(user, ability, cell, toConfirm);
    return Boolean(user && ability);
  }

  /** Whether an ability's open form has taken the tap. @param {Cell | null} cell */
  #offerTap(cell) {
    const detail = { cell, handle: this.#map.figureAt(cell)?.handle, mayUndo: this.#options.gm };
    return !this.#map.view.dispatchEvent(new CustomEvent("map-tap", { bubbles: true, cancelable: true, detail }));
  }

  /** As an SVG path. @param {Cell | null} cell */
  #courseTo(cell) {
    const map = this.#map;
    const { terrain, scene } = map;
    const mover = map.figure(scene?.choice?.fighter);
    if (!terrain || !mover) return "";
    const points = [map.centre(mover.cell)];
    for (const heading of scene?.choice?.cells[String(cell)]?.path ?? []) {
      const [[x, y], [across, down]] = [points[0], stride(terrain, heading)];
      points.unshift([x + across, y + down]);
    }
    return line(points);
  }

  /** For the GM. Whether there was a door so near. @type {(point: Point, within: number) => boolean} */
  #swingDoor(point, within) {
    const at = this.#options.gm && doorNear(this.#map, point, within);
    if (at) this.#send({ do: "override", verb: "door", details: { at } });
    return Boolean(at);
  }

  /** @param {Cell | null} cell */
  #tap(cell) {
    const map = this.#map;
    this.#cursor = null;
    this.#point(cell);
    if (cell && this.#measuring) {
      map.readings.measure(this.#anchor ?? cell, cell);
      this.#anchor = this.#anchor ? null : cell;
      return;
    }
    // A double tap's second half would answer the next question.
    if (String(cell) === this.#answered.cell && performance.now() - this.#answered.at < DOUBLE_TAP_MS) return;
    const choice = this.#options.send && map.scene?.choice;
    const [attacker, figure] = [map.figure(choice?.fighter), map.figureAt(cell)];
    if (this.#offerTap(cell)) {
      if (cell && !this.#options.gm && this.#showArea(cell, true)) this.#aimedAt = cell;
      this.#answered = { at: performance.now(), cell: String(cell) };
      return;
    }
    const target = figure && choice?.targets[figure.handle];
    const offer = choice?.cells[String(cell)];
    if (cell && offer) this.#propose({ to: String(cell) }, offer.at_once, () => map.readings.move(cell, offer.speed, this.#courseTo(cell)));
    else if (target && attacker) this.#propose({ target: figure.handle }, target.at_once, () => map.readings.outlook(attacker, figure));
    else if (!figure && this.#isCoveredRoom(cell)) this.#send({ do: "override", verb: "uncover", details: { room: cell } });
    else if (cell && attacker && choice?.any_cell && this.#isFree(cell)) this.#propose({ to: String(cell) }, choice.any_cell.at_once, () => map.readings.measure(attacker.cell, cell, true));
    else {
      this.reset();
      if (figure) map.view.dispatchEvent(new CustomEvent("figure-tap", { bubbles: true, detail: figure.handle }));
    }
  }

  /** @param {Cell} cell */
  #isFree(cell) {
    const { terrain } = this.#map;
    const barred = [...(terrain?.obstacles ?? []), ...(terrain?.chasm ?? [])];
    return (this.#map.figureAt(cell)?.state ?? "down") === "down" && !barred.some((each) => String(each) === String(cell));
  }

  /** For the GM. On a map without walls, a stray tap would uncover everything. @param {Cell | null} cell */
  #isCoveredRoom(cell) {
    return this.#options.gm && this.#map.terrain?.walls.length && this.#map.isUnderFog(cell);
  }

  /** The same tap again confirms. @type {(details: Record<string, string>, atOnce: boolean, explain: () => void) => void} */
  #propose(details, atOnce, explain) {
    if (atOnce || JSON.stringify(details) === JSON.stringify(this.#proposed)) return this.#answer(details);
    this.#proposed = details;
    explain();
  }

  /** @param {Record<string, string>} details */
  #answer(details) {
    const choice = this.#map.scene?.choice;
    this.#answered = { at: performance.now(), cell: String(this.#cursor) };
    if (choice) this.#send({ do: "answer", question: choice.question, verb: ((details.to && choice.any_cell) || choice).verb, details });
  }

  /** @param {Record<string, unknown>} command */
  async #send(command) {
    this.reset();
    const result = await this.#options.send?.(command);
    if (result?.error) this.#map.readings.refuse(result.error);
  }

  /** @type {(figure: Figure | undefined, cell: Cell | null) => Promise<void>} */
  async #drop(figure, cell) {
    if (!figure) return;
    this.#carried = undefined;
    if (cell && String(cell) !== String(figure.cell)) {
      this.#map.tokens.glide(figure.handle, this.#map.centre(cell));
      await this.#send({ do: "override", verb: "set", details: { fighter: figure.handle, key: "position", value: cell } });
    }
    this.#putBack(figure);
  }

  /** To where the fight has it now. @param {Figure} figure */
  #putBack({ handle, cell }) {
    this.#map.tokens.glide(handle, this.#map.centre(this.#map.figure(handle)?.cell ?? cell));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const map = this.#map;
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") return this.setRuler(false);
    if (key in ARROWS) this.#step(ARROWS[key]);
    else if (key === "+" || key === "-") map.camera.zoom(key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
    else if (key === "m" && this.#options.gm) this.#carry(map.figureAt(this.#cursor));
    else if (key === "d" && this.#options.gm && this.#cursor) this.#swingDoor(map.centre(this.#cursor), BY_A_DOOR);
    else if (key !== "Enter" && key !== " ") return;
    else if (this.#carried) this.#drop(this.#carried, this.#cursor);
    else if (!event.repeat) this.#tap(this.#cursor);
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Figure | undefined} figure */
  #carry(figure) {
    this.reset();
    this.#carried = figure;
    if (figure) this.#map.tokens.hold(figure.handle, this.#map.centre(figure.cell));
  }

  /** @param {Cell} step */
  #step([across, down]) {
    const map = this.#map;
    const figures = map.scene?.figures ?? [];
    const [column, row] = this.#cursor ?? (figures.find((each) => each.asked) ?? figures[0])?.cell ?? [0, 0];
    const point = map.centre([column + across, row + down]);
    const cell = map.cellAt(point) ?? [column, row];
    this.#point(cell);
    if (this.#carried) map.tokens.hold(this.#carried.handle, map.centre(cell));
    if (!map.camera.shows([point])) map.camera.fit([point], map.camera.scale);
  }
}
