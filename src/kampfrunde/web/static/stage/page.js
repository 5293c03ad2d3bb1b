// The shared screen: the server pushes whatever has changed of what the players may know.
import { element } from "../shared/common.js";
import { stayConnected } from "../shared/connection.js";
import { patchIfChanged } from "../shared/patch.js";
import { BattleMap } from "../battlemap/map.js";
import { narrate } from "../shared/screen_reader.js";

const main = element("main", HTMLElement);
// The usual advice is to start the server again, which a player cannot do.
const offline = (document.body.dataset.offline = main.dataset.reconnecting ?? "");
const notices = element("#notices", HTMLElement);
const board = element("#board", HTMLElement);
const battleMap = new BattleMap(board, { base: "/screen" });

/** @param {Record<string, any>} changes */
function show({ map, review, ...regions }) {
  if (review) return location.replace("/screen/review");
  narrate(() => {
    for (const [name, html] of Object.entries(regions)) patchIfChanged(element(`#${name}`, HTMLElement), html);
  });
  document.body.classList.toggle("has-no-fight", main.querySelector(".no-fight") !== null);
  if (map === undefined) return;
  board.hidden = map === null;
  document.body.classList.toggle("has-map", map !== null);
  battleMap.show(map);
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
