// The shared screen: the server pushes whatever has changed of what the players may know.
import { element } from "../shared/common.js";
import { stayConnected } from "../shared/connection.js";
import { patchIfChanged } from "../shared/patch.js";
import { BattleMap } from "../battlemap/map.js";
import { narrate } from "../shared/screen_reader.js";
import { fitAll } from "./fitting.js";
import { takeCues } from "./moments.js";
import { takeResults } from "./results.js";

const MOST_IN_A_COLUMN = 8;
const main = element("main", HTMLElement);
// The usual advice is to start the server again, which a player cannot do.
const offline = (document.body.dataset.offline = main.dataset.reconnecting ?? "");
const notices = element("#notices", HTMLElement);
const board = element("#board", HTMLElement);
const battleMap = new BattleMap(board, { base: "/screen" });
/** @type {import("./moments.js").Cue[]} */
let lastCues = [];

/** @param {Record<string, any>} changes */
function show({ map, review, fight, cues, result, ...regions }) {
  if (review) return location.replace("/screen/review");
  narrate(() => {
    for (const [name, html] of Object.entries(regions)) patchIfChanged(element(`#${name}`, HTMLElement), html);
  });
  // Only what has changed is sent, so `fight` comes with a new connection or with another fight.
  if (fight !== undefined) document.body.classList.toggle("has-no-fight", fight === null);
  const fresh = cues || fight !== undefined ? takeCues((lastCues = cues ?? lastCues), fight !== undefined) : [];
  takeResults(result, fight === undefined ? lastCues : [], fresh);
  if (map !== undefined) {
    board.hidden = map === null;
    document.body.classList.toggle("has-map", map !== null);
    battleMap.show(map);
  }
  document.body.classList.toggle("has-large-party", element("#detailed", HTMLElement).childElementCount > MOST_IN_A_COLUMN);
  fitAll();
}

/** @param {string} notice */
function showOutdated(notice) {
  main.classList.add("outdated");
  if (notices.textContent !== notice) notices.textContent = notice;
}

stayConnected({
  path: "/screen/watch",
  probed: "/screen",
  onNews(changes) {
    notices.textContent = "";
    main.classList.remove("outdated");
    show(changes);
  },
  onLost: () => showOutdated(offline),
  onShutOut: () => showOutdated(main.dataset.shutOut ?? ""),
});
