// A fighter's dialog: the search in the sheet, its chapters, and the quick forms above it.
import { element, isField } from "../shared/common.js";

const dialog = element("#dialog", HTMLDialogElement);
const FINDABLE = "#full-sheet :is(.values > form, .chapter > .choices > *, .about)";
let pressedOutside = false;

/** @param {string} selector */
const all = (selector) => [...dialog.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);
const searchField = () => /** @type {HTMLInputElement | null} */ (dialog.querySelector("#find-value"));
/** So that "rustung" and "Ruestung" find "Rüstung". @param {string} text */
const plain = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/ß/g, "ss").replace(/([aou])e/g, "$1").trim();
/** @param {Element} item */
const ownName = (item) => plain((item.querySelector("summary, label > span")?.firstChild ?? item).textContent ?? "");

/** Its own name and the headings above it. @param {Element} item */
function namesOf(item) {
  const headings = [item.closest(".piece")?.querySelector("h4"), item.closest(".chapter")?.querySelector("h3")];
  return `${ownName(item)} ${plain(headings.map((each) => each?.textContent ?? "").join(" "))}`;
}

/** "RS" and "AK" are words of their own, not pieces of others. @type {(names: string, word: string) => boolean} */
const has = (names, word) => (word.length > 2 ? names.includes(word) : names.split(/[\s(]/).some((each) => each.startsWith(word)));

/** Leaves in sight what has every word of the search. */
function showFound() {
  const [field, note] = [searchField(), dialog.querySelector("#no-value")];
  if (!field || !note) return;
  const words = plain(field.value).split(/\s+/).filter(Boolean);
  for (const item of all(FINDABLE)) item.hidden = !words.every((word) => has(namesOf(item), word));
  const found = all(FINDABLE).filter((each) => !each.hidden);
  for (const group of all(".piece, .chapter")) group.hidden = !found.some((each) => group.contains(each));
  note.textContent = found.length ? "" : note.getAttribute("data-text");
}

/** The one with that very name, or else the first. A command only gets the focus. @param {string} search */
function goToFound(search) {
  const found = all(FINDABLE).filter((each) => !each.hidden && !each.matches(".about"));
  const words = plain(search).split(/\s+/);
  const best = found.find((each) => ownName(each) === plain(search)) ?? found.find((each) => words.includes(ownName(each))) ?? found[0];
  const control = best?.querySelector("summary, input, select") ?? best;
  if (control instanceof HTMLElement) control.focus();
}

/** @param {MouseEvent} event */
function isOutside({ target, clientX: x, clientY: y }) {
  if (target !== dialog) return false;
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

/** Marks on the body the part that the forms name. @param {string} key */
function choosePart(key) {
  for (const list of all('#quick [name="part"]')) if (isField(list)) list.value = key;
  for (const part of dialog.querySelectorAll("[data-zone]")) part.classList.toggle("chosen", part.getAttribute("data-zone") === key);
}

/** An update takes away what the search and the chosen part have done to the page. */
export function markAgain() {
  const [list] = all('#quick [name="part"]');
  if (isField(list)) choosePart(list.value);
  showFound();
}

dialog.addEventListener("input", ({ target }) => {
  if (isField(target) && target.matches('#quick [name="part"]')) choosePart(target.value);
  if (target !== searchField()) return;
  showFound();
  dialog.querySelector("#full-sheet")?.scrollIntoView();
});

dialog.addEventListener("keydown", (event) => {
  const field = searchField();
  if (!field || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === field && event.key === "Enter") {
    event.preventDefault();
    goToFound(field.value);
  } else if (!isField(event.target) && /^\S$/.test(event.key)) {
    // No field takes the focus by itself, which would bring up a tablet's keyboard.
    (/\d/.test(event.key) ? all('#quick [name="amount"]')[0] : field)?.focus();
  }
});

dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));

dialog.addEventListener("click", (event) => {
  const field = searchField();
  if (!field || !(event.target instanceof Element)) return;
  const [jump, part] = [event.target.closest("[data-jump]"), event.target.closest("[data-zone]")];
  if (part) choosePart(part.matches(".chosen") ? "" : (part.getAttribute("data-zone") ?? ""));
  else if (jump) {
    field.value = "";
    showFound();
    document.getElementById(jump.getAttribute("data-jump") ?? "")?.scrollIntoView();
  } else if (pressedOutside && isOutside(event) && event.detail < 2) dialog.close();
});
