// What a screen reader needs when a fight's regions are swapped: the news, and a place for the focus.
import { element } from "./common.js";

const MOST_LINES = 12;
const QUESTION = ".ask h2";
const told = element("#told", HTMLElement);

/** Oldest first. A line's own text comes before the button for its rule. */
function logLines() {
  const entries = [...document.querySelectorAll("#log > article:not(.undone)")].reverse();
  return entries.flatMap((entry) => [...entry.querySelectorAll(":scope > p")].map((line) => line.firstChild?.textContent?.trim() ?? ""));
}

/** What has just been taken back. */
function undoneLines() {
  return [...document.querySelectorAll("#log > .undone:first-of-type > p")].map((each) => each.textContent ?? "");
}

/**
 * The log is a window that slides on, and back after an undo, and its lines may repeat.
 * So what is new is what follows the longest stretch that both have.
 * @param {string[]} before
 * @param {string[]} after
 */
function linesAdded(before, after) {
  let longest = 0;
  let end = 0;
  for (let shift = 1 - after.length; shift < before.length; shift += 1) {
    const start = Math.max(0, -shift);
    let index = start;
    while (index < after.length && after[index] === before[index + shift]) index += 1;
    if (index - start > longest) [longest, end] = [index - start, index];
  }
  return after.slice(end);
}

/** @param {string[]} lines */
function announce(lines) {
  const paragraphs = lines.map((line) => Object.assign(document.createElement("p"), { textContent: line }));
  // Nothing behind a dialog is heard. Not at once, since the dialog may be about to close.
  const place = () => document.querySelector("dialog[open] .told") ?? told;
  if (lines.length) setTimeout(() => place().replaceChildren(...paragraphs));
}

/** What a correction or an override has changed: the title, and each result that is not folded away. */
function changedLines() {
  const parts = [...document.querySelectorAll("#log .changed :is(b, .hint), #log .changed > dl")];
  return parts.map((part) => [...part.childNodes].map((each) => each.textContent).join(" "));
}

/** A new question is read from its heading. */
function focusQuestion() {
  const heading = document.querySelector(QUESTION);
  if (!(heading instanceof HTMLElement)) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/**
 * Announces the log's new lines and the question that follows them, whoever has caused them.
 * @param {() => void} swap changes the page
 */
export function narrate(swap) {
  const question = () => document.querySelector(QUESTION)?.textContent ?? "";
  const [linesBefore, undoneBefore, questionBefore] = [logLines(), undoneLines(), question()];
  const changedBefore = changedLines();
  const focused = document.activeElement?.closest(".ask") && document.activeElement;
  swap();
  // A page that has only just been filled has no news.
  const added = questionBefore ? linesAdded(linesBefore, logLines()).slice(-MOST_LINES) : [];
  /** @type {(now: string[], before: string[]) => string[]} */
  const ifNew = (now, before) => (String(now) === String(before) ? [] : now);
  const news = [...ifNew(changedLines(), changedBefore), ...ifNew(undoneLines(), undoneBefore), ...added];
  announce(news.length || question() !== questionBefore ? [...news, question()] : []);
  if (focused && !focused.isConnected) focusQuestion();
}
