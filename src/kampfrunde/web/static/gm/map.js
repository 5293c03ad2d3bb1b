// The battle map on the GM's fight screen.
import { element } from "../shared/common.js";
import { BattleMap } from "../battlemap/map.js";
import { attachTools } from "../battlemap/tools/toolbar.js";
import { fitFighters } from "./roster.js";
import { address, revision, send } from "./screen.js";

const main = element("main", HTMLElement);
const board = element("#board", HTMLElement);
const enlarge = element('[data-map-size="large"]', HTMLElement);
let size = sessionStorage.mapSize ?? "normal";

/** @type {import("../battlemap/map.js").Send} */
const sendFromMap = (command) => send(() => (command.question ? command : { ...command, revision: revision() }));
const map = new BattleMap(board, { base: address, send: sendFromMap, gm: true });
attachTools(map, sendFromMap);

/** @param {boolean} hasMap */
function layOut(hasMap) {
  if (hasMap) main.dataset.map = size;
  else delete main.dataset.map;
  enlarge.setAttribute("aria-pressed", String(size === "large"));
}

/** @param {import("../battlemap/map.js").Scene | null} scene */
function show(scene) {
  layOut(scene !== null);
  map.show(scene);
}

for (const button of board.querySelectorAll("[data-map-size]")) {
  button.addEventListener("click", () => {
    const wanted = button.getAttribute("data-map-size");
    size = sessionStorage.mapSize = wanted === size ? "normal" : wanted;
    layOut(true);
    fitFighters();
  });
}
main.addEventListener("scene", (event) => show(/** @type {CustomEvent} */ (event).detail));
show(JSON.parse(board.dataset.scene ?? "null"));
