// Nothing of the question is cut off: where room is short, its less likely choices wait behind one button.
import { element } from "../shared/common.js";

const question = element("#question", HTMLElement);
const allChoices = element("#all-choices", HTMLElement);
// The template marks what can be spared, from spare-1, which goes first, to this.
const LAST_STEP = 4;
let step = 0;
let frame = 0;
/** @type {Set<string>} the kinds of question that did not fit whole. Remembering spares laying each out twice. */
const tooLarge = new Set();
/** @param {string} selector */
const count = (selector) => question.querySelectorAll(selector).length;
// Open rolls become fewer with each answer, so their forms are counted in eights.
const kind = () => `${question.querySelector("h2")?.dataset.purpose} ${count("button, small")} ${Math.ceil(count("form") / 8)}`;

const showsAll = () => allChoices.getAttribute("aria-expanded") === "true";

/** @param {number} wanted */
function putAway(wanted) {
  step = wanted;
  for (let each = 1; each <= LAST_STEP; each += 1) question.classList.toggle(`without-${each}`, each <= step && !showsAll());
  question.parentElement?.classList.toggle("shows-all", showsAll());
  allChoices.hidden = !question.querySelector(Array.from({ length: step + 1 }, (_, each) => `.spare-${each}`).join());
}

function shrinkToFit() {
  if (showsAll() || question.querySelector("details[open]:not([data-opened-itself])")) return;
  while (step < LAST_STEP && question.scrollHeight > question.clientHeight + 1) putAway(step + 1);
  if (step) tooLarge.add(kind());
}

/** @param {boolean} afresh otherwise nothing comes back, so that the buttons stay where they are */
export function fitQuestion(afresh) {
  if (afresh) {
    allChoices.setAttribute("aria-expanded", "false");
    putAway(tooLarge.has(kind()) ? 1 : 0);
  }
  // Not sooner, since measuring makes the browser lay out the page.
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(shrinkToFit);
}

allChoices.addEventListener("click", () => {
  allChoices.setAttribute("aria-expanded", String(!showsAll()));
  putAway(step);
});

new ResizeObserver(() => {
  tooLarge.clear();
  if (showsAll() || question.contains(document.activeElement)) return;
  putAway(0);
  shrinkToFit();
}).observe(element(".play", HTMLElement));
