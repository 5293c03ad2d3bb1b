// What the map says in words: the cell under the pointer, the ruler, a choice to confirm, a refusal.
import { messageOf, request } from "../shared/common.js";
import { TERRAIN_KINDS, arrow } from "./layers.js";
import { line, shape, svg } from "./shapes.js";

/**
 * @typedef {import("./shapes.js").Cell} Cell
 * @typedef {import("./map.js").Figure} Figure
 * @typedef {{text: string, in_sight?: boolean, phases?: {text: string, in_reach: boolean}[], notes?: string[],
 *   cells?: Cell[], in_range?: boolean}} Reading
 */

/** @type {(name: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function html(name, className, ...children) {
  const node = Object.assign(document.createElement(name), { className });
  node.append(...children);
  return node;
}

export class Readings {
  #map;
  /** @type {Record<string, string>} */
  #texts;
  #latest = 0;

  /** @param {import("./map.js").BattleMap} map */
  constructor(map) {
    this.#map = map;
    this.#texts = JSON.parse(map.part(".map").getAttribute("data-texts") ?? "{}");
  }

  /** @type {(cell: Cell | null, figure?: Figure) => void} */
  describe(cell, figure) {
    const [texts, terrain] = [this.#texts, this.#map.terrain];
    const kinds = TERRAIN_KINDS.filter((kind) => terrain?.[kind].some(([column, row]) => column === cell?.[0] && row === cell[1]));
    const about = figure
      ? [figure.name, texts[figure.state], figure.life?.join("/"), figure.hidden && texts.hidden, figure.mounted && texts.mounted, figure.speed && `${texts.speed} ${figure.speed} ${texts[figure.heading]}`]
      : [];
    const borne = figure ? [...figure.badges.map((each) => each.text), ...figure.injuries] : [];
    const text = [cell && this.#nameOf(cell), ...about, ...borne, ...kinds.map((kind) => texts[kind]), this.#map.isUnderFog(cell) && texts.fog].filter(Boolean).join(" · ");
    const place = this.#map.part(".map-place");
    if (place.textContent !== text) place.textContent = text;
  }

  /** @param {Cell} cell */
  #nameOf([column, row]) {
    return this.#texts.cell.replace("[column]", String(column)).replace("[row]", String(row));
  }

  clear() {
    this.#latest += 1;
    this.#map.part(".map-marks").replaceChildren();
    this.#note([]);
  }

  explainRuler() {
    this.#note([html("p", "", this.#texts.ruler_hint)]);
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#note([html("p", "error", reason)]);
  }

  /** @type {(start: Cell, end: Cell, toWalk?: boolean) => Promise<void>} */
  async measure(start, end, toWalk = false) {
    const ends = [start, end].map((cell) => this.#map.centre(cell));
    const tape = svg("g", { class: "tape" }, svg("path", { d: line(ends) }), ...ends.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.13 })));
    const reading = await this.#read("measure", { start: String(start), end: String(end) }, tape);
    if (reading) this.#note([html("p", "", html("b", "", reading.text))], toWalk ? { label: this.#texts.walk, cell: end } : undefined);
  }

  /** @type {(cell: Cell, speed: number, course: string) => void} */
  move(cell, speed, course) {
    this.#latest += 1;
    const mark = svg("g", { class: "tape" }, svg("path", { class: "chosen", d: shape(this.#map.outline(cell)) }), svg("path", { d: course }));
    this.#map.part(".map-marks").replaceChildren(mark);
    this.#note([html("p", "", html("b", "", this.#nameOf(cell)), ` · ${this.#texts.speed} ${speed}`)], { label: this.#texts.move, cell });
  }

  /** @type {(attacker: Figure, target: Figure) => Promise<void>} */
  async outlook(attacker, target) {
    const [start, end] = [attacker, target].map(({ cell }) => this.#map.centre(cell));
    const mark = svg("g", { class: "tape" }, arrow(start, end, "to-target", [attacker.size, target.size]), svg("circle", { class: "sights", cx: end[0], cy: end[1], r: 0.62 * target.size }));
    const reading = await this.#read("outlook", { attacker: attacker.handle, target: target.handle }, mark);
    if (!reading) return;
    const phases = (reading.phases ?? []).map((each) => html("span", each.in_reach ? "yes" : "no", each.text));
    const summary = html("p", "", html("b", "", target.name), ` · ${reading.text}`);
    this.#note([summary, html("p", "phases", ...phases), html("p", "hint", (reading.notes ?? []).join(" "))], { label: this.#texts.attack, cell: target.cell });
  }

  /** @type {(user: string, ability: string, cell: Cell, toConfirm: boolean) => Promise<void>} */
  async area(user, ability, cell, toConfirm) {
    const map = this.#map;
    // The last area stays until the next has come, or it would flicker under a moving pointer.
    const cells = map.part(".map-marks").querySelector(".area") ?? svg("path", { class: "area" });
    const mark = svg("g", { class: "tape" }, cells, svg("path", { d: shape(map.outline(cell)) }));
    const reading = await this.#read("area", { user, ability, cell: String(cell) }, mark);
    if (!reading) return;
    cells.setAttribute("d", (reading.cells ?? []).map((each) => shape(map.outline(each))).join(""));
    mark.classList.toggle("blocked", !reading.in_range);
    const lines = [html("p", "", reading.text), ...(reading.notes ?? []).map((note) => html("p", "error", note))];
    this.#note(lines, toConfirm ? { label: this.#texts.use, cell } : undefined);
  }

  /**
   * Null if it failed, or if something else has been asked meanwhile.
   * @type {(route: string, query: Record<string, string>, mark: SVGElement) => Promise<Reading | null>}
   */
  async #read(route, query, mark) {
    const number = (this.#latest += 1);
    this.#map.part(".map-marks").replaceChildren(mark);
    try {
      /** @type {Reading} */
      const reading = await (await request(`${this.#map.base}/${route}?${new URLSearchParams(query)}`)).json();
      mark.classList.toggle("blocked", reading.in_sight === false);
      return number === this.#latest ? reading : null;
    } catch (error) {
      if (number === this.#latest) this.refuse(messageOf(error));
      return null;
    }
  }

  /** @type {(lines: HTMLElement[], toConfirm?: {label: string, cell: Cell}) => void} */
  #note(lines, toConfirm) {
    const map = this.#map;
    const [note, button] = [map.part(".map-note"), map.part('[data-map-do="confirm"]')];
    note.toggleAttribute("hidden", !lines.length);
    // Out of the way of the chosen cell, and of the finger that is still on it.
    note.classList.toggle("high", Boolean(toConfirm && map.camera.isInLowerHalf(map.centre(toConfirm.cell))));
    map.part(".map-note div").replaceChildren(...lines);
    button.toggleAttribute("hidden", !toConfirm);
    button.textContent = toConfirm?.label ?? "";
  }
}
