// Everyone in sight: whole cards while they fit, else rows, with attacker and defender opened out beside them.
import { element } from "../shared/common.js";
import { patchIfChanged } from "../shared/patch.js";

const main = element("main", HTMLElement);
const list = element("#fighters", HTMLElement);
const wholeCards = element("#whole-cards", HTMLElement);
// The roomiest first, each with the most fighters for whom it is worth trying.
const FORMS = [{ name: "whole", most: 24 }, { name: "rows", most: 48 }, { name: "tight", most: Infinity }];
let form = 0;
let frame = 0;
let laidOutFor = "";

const isForced = () => wholeCards.getAttribute("aria-pressed") === "true";

/** Copies, so that no row moves under a finger when the turn passes on. */
function openOut() {
  for (const place of document.querySelectorAll("#duel > div")) {
    const card = main.dataset.cards === "whole" ? null : list.querySelector(`.card[data-role="${place.getAttribute("data-role")}"]`);
    const kinds = `${card?.className.replace("card", "opened")} ${card?.closest(".side")?.classList[1]}`;
    patchIfChanged(place, card ? `<div class="${kinds}">${card.innerHTML}</div>` : "");
  }
}

/** @param {number} wanted */
function take(wanted) {
  form = wanted;
  const { name } = FORMS[isForced() ? 0 : form];
  wholeCards.hidden = form === 0;
  if (main.dataset.cards === name) return;
  main.dataset.cards = name;
  openOut();
}

/** It grows roomier only when the window or the number of fighters changes, so that it does not flicker. */
function fit() {
  if (isForced()) return;
  const count = list.querySelectorAll(".card").length;
  const now = [count, main.clientWidth, main.clientHeight, main.dataset.map].join();
  if (now !== laidOutFor) take(FORMS.findIndex(({ most }) => count <= most));
  else if (list.querySelector("details[open]")) return;
  laidOutFor = now;
  while (form < FORMS.length - 1 && list.scrollHeight > list.clientHeight + 1) take(form + 1);
}

/** Not at once, since measuring makes the browser lay out the page. */
export function fitFighters() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}

/**
 * Apart from the cards, which need not be swapped just because the question passes on.
 * @param {string[]} asked
 * @param {Record<string, string>} roles
 */
export function markFighters(asked, roles) {
  const roleOf = new Map(Object.entries(roles));
  for (const card of list.querySelectorAll(".card")) {
    const fighter = card.getAttribute("data-fighter") ?? "";
    const [isAsked, role] = [asked.includes(fighter), roleOf.get(fighter) ?? null];
    if (isAsked === card.classList.contains("asked") && role === card.getAttribute("data-role")) continue;
    const name = card.querySelector(".name");
    card.classList.toggle("asked", isAsked);
    if (isAsked) name?.setAttribute("aria-current", "true");
    else name?.removeAttribute("aria-current");
    if (role) card.setAttribute("data-role", role);
    else card.removeAttribute("data-role");
  }
  openOut();
  fitFighters();
}

wholeCards.addEventListener("click", () => {
  wholeCards.setAttribute("aria-pressed", String(!isForced()));
  take(form);
  fitFighters();
});
addEventListener("resize", fitFighters);
