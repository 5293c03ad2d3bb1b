// The large result. Of several that arrive together, each deed of the party is shown before the last.
import { element } from "../shared/common.js";
import { patchIfChanged } from "../shared/patch.js";
import { fitAll } from "./fitting.js";

/** @typedef {import("./moments.js").Cue} Cue */

const RESULT_MS = 3000;
const place = element("#result", HTMLElement);

let last = "";
let lastIsNew = false;
/** @type {Cue[]} the first is being shown */
let waiting = [];
let timer = 0;

function showFirst() {
  clearTimeout(timer);
  patchIfChanged(place, waiting[0]?.result ?? last);
  // Only a new result's dice tumble.
  if (waiting.length || lastIsNew) place.firstElementChild?.classList.add("fresh");
  lastIsNew &&= waiting.length > 0;
  if (!waiting.length) return;
  timer = setTimeout(() => {
    waiting.shift();
    showFirst();
    fitAll();
  }, RESULT_MS);
}

/**
 * @param {string | undefined} result the last one, if it has changed
 * @param {Cue[]} cues those that may go on waiting
 * @param {Cue[]} fresh
 */
export function takeResults(result, cues, fresh) {
  last = result ?? last;
  const [shown, news] = [waiting[0], fresh.filter(({ html }) => html === undefined)];
  lastIsNew ||= news.some((each) => !each.result);
  // Newer results replace those that wait, so that the screen keeps up with the table.
  const due = news.length ? news : waiting.filter(({ key }) => cues.some((each) => each.key === key));
  waiting = due.filter((each) => each.result && each.result !== last);
  if (!shown || waiting[0] !== shown) showFirst();
}
