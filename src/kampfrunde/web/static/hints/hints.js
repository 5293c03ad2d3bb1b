// A newcomer's hints on the fight screen. Each answer brings the next, so none has to be clicked away.
import { element } from "../shared/common.js";
import { nextHint, offerHints } from "./remaining.js";

const GAP = 6;
const WIDEST = 420;
const template = element("#first-hints", HTMLTemplateElement);

/** @param {string} selector */
const boxes = (selector) => [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect());

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * At the log's old end, where its lines are shortest, or else in a corner. Where it would cover the question, it is not shown.
 * @param {HTMLElement} note
 */
function place(note) {
  const { clientWidth, clientHeight } = document.documentElement;
  const page = new DOMRect(0, 0, clientWidth, clientHeight);
  const kept = boxes("#question, #line-form, #undo, #timeline");
  note.hidden = false;
  for (const area of [...boxes("#log"), page]) {
    const width = Math.min(WIDEST, area.width - 2 * GAP);
    note.style.width = `${width}px`;
    const height = note.offsetHeight;
    const top = Math.min(area.bottom, clientHeight) - height - GAP;
    if (width < WIDEST / 2 || top < Math.max(0, area.top)) continue;
    const spots = [area.right - width - GAP, area.left + GAP].map((left) => new DOMRect(left, top, width, height));
    const spot = spots.find((each) => !kept.some((box) => overlap(box, each)));
    if (!spot) continue;
    Object.assign(note.style, { left: `${spot.left}px`, top: `${top}px` });
    return;
  }
  note.hidden = true;
}

function explain() {
  const main = element("main", HTMLElement);
  const note = element("#first-hint", HTMLElement);
  const hints = [...note.querySelectorAll("p")];
  const ended = new AbortController();
  const resizes = new ResizeObserver(() => place(note));
  let { revision } = main.dataset;
  const answers = new MutationObserver(() => {
    if (revision === main.dataset.revision) return;
    ({ revision } = main.dataset);
    show(nextHint(location.pathname));
  });

  /** @param {number} number */
  function show(number) {
    offerHints(location.pathname, number + 1);
    hints.forEach((hint, index) => (hint.hidden = index !== number));
    document.body.dataset.hint = hints[number]?.dataset.anchor ?? "";
    if (hints[number]) return place(note);
    if (note.contains(document.activeElement)) element("#line", HTMLElement).focus();
    delete document.body.dataset.hint;
    answers.disconnect();
    resizes.disconnect();
    ended.abort();
    note.remove();
  }

  answers.observe(main, { attributeFilter: ["data-revision"] });
  for (const each of document.querySelectorAll("#question, #log, #timeline")) resizes.observe(each);
  for (const kind of ["resize", "scroll"]) addEventListener(kind, () => place(note), { signal: ended.signal });
  note.addEventListener("mousedown", (event) => event.preventDefault()); // The line keeps the focus.
  for (const button of note.querySelectorAll("button")) {
    button.addEventListener("click", () => show(button.value === "next" ? nextHint(location.pathname) : hints.length));
  }
  show(nextHint(location.pathname));
}

if (nextHint(location.pathname) < template.content.querySelectorAll("p").length) {
  template.content.querySelector("link")?.addEventListener("load", explain);
  template.replaceWith(template.content);
}
