// Steps through a fight's frames on the map, the cards and the log. It needs no server.
import { BattleMap } from "../battlemap/map.js";
import { element } from "../shared/common.js";
import { patch } from "../shared/patch.js";

/**
 * @typedef {{label: string, log: string, cards: number[], terrain: string | null, tokens: number[]}} Frame
 * @typedef {{frames: Frame[], parts: string[], tokens: import("../battlemap/map.js").Figure[],
 *   terrains: Record<string, import("../battlemap/map.js").Terrain & {backdrop: number | null}>,
 *   pictures: string[], portraits: Record<string, string>}} Replay parts, tokens and pictures are named by their index
 */

const FRAME_MS = 1600;

/** @type {Replay} */
const { frames, parts, tokens, terrains, pictures, portraits } = JSON.parse(element("#frames", HTMLScriptElement).text);
for (const terrain of Object.values(terrains)) {
  const href = pictures[terrain.backdrop ?? -1];
  terrain.tiles = href ? terrain.tiles?.map((box) => ({ ...box, href })) : [];
}
// A file holds each portrait once, under the address that it would have.
for (const token of tokens) token.portrait = portraits[token.portrait ?? ""] ?? token.portrait;
/** @param {string} html */
const withPortraits = (html) => html.replace(/<img src="([^"]*)"/g, (_, address) => `<img src="${portraits[address] ?? address}"`);
const slider = element("#slider", HTMLInputElement);
const playButton = element("#play", HTMLButtonElement);
const course = element("#course", HTMLElement);
const board = element("#board", HTMLElement);
const battleMap = new BattleMap(board, { base: "", terrains });
const last = frames.length - 1;
const fromAfar = document.documentElement.classList.contains("from-afar");
let timer = 0;

/** Also for a chart that has just arrived. */
export function markPlace() {
  const cursor = course.querySelector(".cursor");
  for (const end of ["x1", "x2"]) cursor?.setAttribute(end, `${(100 * slider.valueAsNumber) / (last || 1)}%`);
  for (const each of course.querySelectorAll("button[data-frame]")) each.setAttribute("aria-pressed", String(each.getAttribute("data-frame") === slider.value));
}

/** @param {number} wanted */
function show(wanted) {
  slider.valueAsNumber = Math.max(0, Math.min(last, wanted));
  const frame = frames[slider.valueAsNumber];
  slider.setAttribute("aria-valuetext", frame.label);
  element("#when", HTMLElement).textContent = frame.label;
  patch(element("#lines", HTMLElement), frame.log);
  patch(element("#figures", HTMLElement), withPortraits(frame.cards.map((each) => parts[each]).join("")));
  board.hidden = frame.terrain === null;
  battleMap.show(frame.terrain === null ? null : { terrain: frame.terrain, figures: frame.tokens.map((each) => tokens[each]), own: null, choice: null });
  markPlace();
}

/** @param {boolean} on */
function play(on) {
  clearInterval(timer);
  playButton.setAttribute("aria-pressed", String(on));
  element("#lines", HTMLElement).setAttribute("aria-live", on ? "off" : "polite");
  if (!on) return;
  if (slider.valueAsNumber === last) show(0);
  timer = setInterval(() => {
    show(slider.valueAsNumber < last ? slider.valueAsNumber + 1 : 0);
    if (slider.valueAsNumber === last && !fromAfar) play(false);
  }, FRAME_MS);
}

/** @param {number} frame */
function goTo(frame) {
  play(false);
  show(frame);
}

/** @param {PointerEvent} event */
function pointAtChart({ target, clientX, buttons }) {
  const chart = buttons === 1 && target instanceof Element && target.closest(".chart");
  if (!chart) return;
  const { left, width } = chart.getBoundingClientRect();
  const marked = target.closest("[data-frame]")?.getAttribute("data-frame");
  goTo(marked ? Number(marked) : Math.round((last * (clientX - left)) / width));
}

slider.addEventListener("input", () => goTo(slider.valueAsNumber));
playButton.addEventListener("click", () => play(playButton.getAttribute("aria-pressed") !== "true"));
for (const kind of /** @type {const} */ (["pointerdown", "pointermove"])) course.addEventListener(kind, pointAtChart);

document.addEventListener("click", ({ target }) => {
  const { frame, step } = (target instanceof Element && target.closest("button")?.dataset) || {};
  if (step) goTo(slider.valueAsNumber + Number(step));
  if (!frame) return;
  goTo(Number(frame));
  element("#lines", HTMLElement).scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.target === slider || event.altKey || event.metaKey || event.ctrlKey) return;
  goTo(slider.valueAsNumber + step);
});

// The wheel scrolls the page, unless it is a pinch.
board.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });

show(slider.valueAsNumber);
// Nobody touches a television.
play(fromAfar && !matchMedia("(prefers-reduced-motion: reduce)").matches);
