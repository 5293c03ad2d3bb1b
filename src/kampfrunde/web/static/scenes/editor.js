// A scene's editor: the map and the tools of a fight, with no figures.
import { BattleMap } from "../battlemap/map.js";
import { attachTools } from "../battlemap/tools/toolbar.js";
import { system } from "../shared/between_fights.js";
import { element, isField, messageOf, request } from "../shared/common.js";

/** @typedef {{terrain: string, undo: boolean, redo: boolean}} State */

const QUIET_MS = 400;
const board = element("#board", HTMLElement);
const name = element("#scene-name", HTMLInputElement);
const notes = element("#scene-notes", HTMLTextAreaElement);
const [undo, redo] = ["#undo", "#redo"].map((id) => element(id, HTMLButtonElement));
const base = `/scene/${board.dataset.id}`;
/** @type {Promise<unknown>} */
let latest = Promise.resolve();
let typing = 0;

/** @param {State} state */
function show(state) {
  [undo.disabled, redo.disabled] = [!state.undo, !state.redo];
  return map.show({ terrain: state.terrain, figures: [], own: null, choice: null });
}

/** One at a time, so that strokes keep their order. @type {import("../battlemap/map.js").Send} */
function send(command) {
  const sent = latest
    .then(async () => show(await (await request(base, command)).json()))
    .then(() => ({}), (error) => ({ error: messageOf(error) }));
  latest = sent;
  return sent;
}

/** Whether it worked. @param {object} command */
async function act(command) {
  const { error } = await send(command);
  element("#trouble", HTMLElement).textContent = error ?? "";
  return !error;
}

const description = () => ({ do: "describe", name: name.value.trim() || name.placeholder, notes: notes.value });

function describe() {
  clearTimeout(typing);
  typing = 0;
  return act(description());
}

const map = new BattleMap(board, { base, send, gm: true, whole: true });
attachTools(map, send);
map.addEventListener("uploaded", (event) => {
  const state = JSON.parse(/** @type {CustomEvent} */ (event).detail);
  if (!typing) [name.value, notes.value] = [state.name, state.notes];
  show(state);
});
for (const field of [name, notes]) {
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(describe, QUIET_MS);
  });
}
addEventListener("pagehide", () => typing && request(base, description(), { keepalive: true }));
for (const button of [undo, redo]) button.addEventListener("click", () => act({ do: button.id }));
document.addEventListener("keydown", (event) => {
  const button = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!button || !(event.ctrlKey || event.metaKey) || isField(event.target)) return;
  event.preventDefault();
  button.click();
});
element("#build", HTMLElement).addEventListener("click", async () => {
  if (await describe()) location.assign(`/builder/${system}?scene=${board.dataset.id}`);
});
show(JSON.parse(board.dataset.state ?? ""));
