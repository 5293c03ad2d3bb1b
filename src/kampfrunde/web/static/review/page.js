// What a review needs a server for: its curve, the GM's switches, and following the fight.
import { element, messageOf, request } from "../shared/common.js";
import { stayConnected } from "../shared/connection.js";
import { patch } from "../shared/patch.js";
import { markPlace } from "./replay.js";

const { chart, home = "", place, revision } = element("main", HTMLElement).dataset;

/** @param {string} address */
async function fetchChart(address) {
  try {
    patch(element("#course", HTMLElement), await (await request(address)).text());
    markPlace();
  } catch (error) {
    element("#course .pending", HTMLElement).textContent = messageOf(error);
  }
}

/** @param {{show?: boolean, curve?: boolean}} wanted */
async function share(wanted) {
  const problem = element("#problem", HTMLElement);
  const box = element("#with-curve", HTMLInputElement);
  try {
    await request(`${home}/review/sharing`, wanted);
    problem.textContent = "";
    if (wanted.show !== undefined) element("#show", HTMLElement).setAttribute("aria-pressed", String(wanted.show));
    else if (place === "preview") location.reload();
  } catch (error) {
    problem.textContent = messageOf(error);
    if (wanted.curve !== undefined) box.checked = !wanted.curve;
  }
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "with-curve") share({ curve: target.checked });
  const button = target instanceof Element && target.closest("#show");
  if (button) share({ show: button.getAttribute("aria-pressed") !== "true" });
});

/** @type {Record<string, any>} */
const heard = {};
let first = "";

/** The GM's page is told the revision. Players are told only of changes that they can see. @param {Record<string, any>} news */
function follow(news) {
  const now = JSON.stringify(Object.assign(heard, news));
  first ||= now;
  if (revision) return heard.revision === revision ? undefined : location.reload();
  if (!heard.review) location.replace(home);
  else if (now !== first) location.reload();
}

if (chart) fetchChart(chart);
stayConnected({ path: `${home}/watch`, probed: revision ? "/static/shared/icon.svg" : home, onNews: follow, onLost() {}, onShutOut: () => location.reload() });
