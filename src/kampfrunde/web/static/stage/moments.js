// A critical, a fumble or a fall gets its moment once: when it happens before the players' eyes.
import { element } from "../shared/common.js";
import { patch } from "../shared/patch.js";

/**
 * A moment has `html`, and a deed of the party has `result`. The one with neither is the last result's.
 * @typedef {{key: string, round: number, html?: string, result?: string}} Cue
 */

const MOMENT_MS = 2400;
const MOST_WAITING = 3;
const place = element("#moment", HTMLElement);

/** @type {Set<string>} */
const known = new Set();
/** @type {Cue[]} the first is being shown */
let waiting = [];
let lastRound = 0;
let timer = 0;

function showFirst() {
  clearTimeout(timer);
  patch(place, ""); // So that the next is a new element, whose animation starts afresh.
  if (!waiting.length) return;
  patch(place, waiting[0].html ?? "");
  timer = setTimeout(() => {
    waiting.shift();
    showFirst();
  }, MOMENT_MS);
}

/**
 * @param {Cue[]} cues of the last few rounds
 * @param {boolean} afresh whether the page has only just connected, or is shown another fight
 * @returns {Cue[]} those that are new
 */
export function takeCues(cues, afresh) {
  if (afresh) known.clear();
  // An undo may bring back rounds from before this page was opened.
  const fresh = afresh ? [] : cues.filter(({ key, round }) => !known.has(key) && round >= lastRound);
  for (const { key } of cues) known.add(key);
  lastRound = Math.max(0, ...cues.map(({ round }) => round));

  const shown = waiting[0];
  const stillTrue = afresh ? [] : waiting.filter(({ key }) => cues.some((each) => each.key === key));
  waiting = [...stillTrue, ...fresh.filter(({ html }) => html)];
  waiting.splice(1, Math.max(0, waiting.length - MOST_WAITING));
  if (waiting[0] !== shown) showFirst();
  return fresh;
}
