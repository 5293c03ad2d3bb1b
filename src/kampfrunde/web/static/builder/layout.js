// The builder's map, on which the GM drags the figures to where they begin.
import { BattleMap } from "../battlemap/map.js";
import { system } from "../shared/between_fights.js";
import { element, request } from "../shared/common.js";
import { form, inputs, placesOf, readDraft, troopFields } from "./builder_form.js";

/** @typedef {import("../battlemap/map.js").Figure & {troop: string}} Figure */

const AT_REST = { speed: 0, state: "unhurt", mounted: false, asked: false, path: [], target: null, injuries: [] };
const board = element("#board", HTMLElement);
const map = new BattleMap(board, { base: "", send, gm: true, whole: true });
let fields = troopFields();
/** @type {Figure[]} */
let figures = [];
let latest = 0;

/** Draws the draft as it is now. What is wrong with a draft is said beside its win chance. */
export async function layOut() {
  const [mine, draft, asked] = [++latest, readDraft(), troopFields()];
  const hasMap = new FormData(form).get("grid") !== "none";
  const found = hasMap && (await request(`/builder/${system}/layout`, { draft }).then((response) => response.json(), () => null));
  if (mine !== latest) return;
  element("#layout", HTMLElement).hidden = !found;
  if (!found) return;
  element("#cut-off", HTMLElement).textContent = found.warning;
  [map.base, fields] = [found.base, asked];
  figures = found.figures.map((/** @type {Figure} */ each) => ({ ...AT_REST, ...each }));
  await map.show({ terrain: found.terrain, figures, own: null, choice: null });
}

export function forgetPlaces() {
  for (const field of inputs("[data-places]")) delete field.dataset.places;
}

/** The field that keeps its place, and its number there. @param {Figure} figure */
function keeperOf({ handle }) {
  const [list, index, number] = handle.split(" ");
  const field = list === "characters" ? fields[list].find((box) => box.value === index) : fields[list][Number(index)];
  return { field: /** @type {HTMLElement} */ (field), number };
}

/** @type {(figure: Figure, cell: import("../battlemap/shapes.js").Cell) => void} */
function put(figure, cell) {
  const { field, number } = keeperOf(figure);
  field.dataset.places = JSON.stringify({ ...placesOf(field), [number]: cell });
}

/**
 * The first of a troop to be dragged takes the others along; after that each moves alone.
 * @type {import("../battlemap/map.js").Send}
 */
async function send({ verb, details }) {
  const dragged = verb === "set" && figures.find((each) => each.handle === details.fighter);
  if (!dragged) return { error: board.dataset.notHere };
  const troop = figures.filter((each) => each.troop === dragged.troop);
  const there = figures.find((each) => String(each.cell) === String(details.value));
  const before = new Map(Object.values(fields).flat().map((field) => [field, JSON.stringify(placesOf(field))]));
  if (troop.some((each) => placesOf(keeperOf(each).field)[keeperOf(each).number])) {
    for (const each of troop) put(each, each.cell);
  }
  put(dragged, details.value);
  if (there) put(there, dragged.cell);
  await layOut();
  const arrived = String(map.figure(dragged.handle)?.cell) === String(details.value);
  if (arrived) form.dispatchEvent(new Event("placed"));
  else {
    for (const [field, places] of before) field.dataset.places = places;
    await layOut();
  }
  return { error: arrived ? null : board.dataset.noRoom };
}
