// What a screen reader needs when a fight's regions are swapped: the news, and a place for the focus.
import { element } from "./common.js";

const MOST_LINES = 12;
const QUESTION = ".ask h2";
const told = element("#told", HTMLElement);
const log = element("#log", HTMLElement);

/** Oldest first. A line's own text comes before the button for its rule. */
function logLines() {
  const entries = [...log.children].filter((each) => each.matches("article:not(.undone)")).reverse();
  return entries.flatMap((entry) => [...entry.children].filter((each) => each.localName === "p").map((line) => line.firstChild?.textContent?.trim() ?? ""));
}

/** What has just been taken back. */
function undoneLines() {
  return [...log.querySelectorAll(":scope > .undone:first-of-type > p")].map((each) => each.textContent ?? "");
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
  if (!lines.length) return;
  // Nothing behind a dialog is heard. With one, not at once, since it may be about to close.
  const place = () => document.querySelector("dialog[open] .told") ?? told;
  if (place() === told) told.replaceChildren(...paragraphs);
  else setTimeout(() => place().replaceChildren(...paragraphs));
}

/** What a correction or an override has changed: the title, and each result that is not folded away. */
function changedLines() {
  const parts = [...(log.querySelector(".changed")?.querySelectorAll("b, .hint, :scope > dl") ?? [])];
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
