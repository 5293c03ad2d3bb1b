// An ability's targets: while its form is open, a tap on a card or a token counts as one on its box.
import { fieldsIn, takeDefault } from "./fields.js";

// A phone shows opponents as lines.
const CARDS = ".card[data-fighter], .rough [data-fighter]";

const openForm = () => document.querySelector("details[open] > form[data-targets]");

/** @param {Element | null} form */
const boxesOf = (form) => [...(form?.querySelectorAll("[data-list] input") ?? [])].filter((each) => each instanceof HTMLInputElement);

/** The ability whose form is open and takes a cell. @returns {string | undefined} */
export function abilityAtACell() {
  const form = openForm();
  return form?.querySelector("[name=cell]") ? JSON.parse(form.getAttribute("data-command") ?? "").details.ability : undefined;
}

/** The open form, if Enter is meant for it. One that opened by itself leaves Enter to the suggestion until someone is picked. */
export function formForEnter() {
  const form = openForm();
  return form?.closest("[data-opened-itself]") && !boxesOf(form).some((box) => box.checked) ? null : form;
}

/** Shows on the cards and tokens who can be picked, and who is. */
export function markTargets() {
  const boxes = new Map(boxesOf(openForm()).map((box) => [box.value, box]));
  document.body.toggleAttribute("data-picking", openForm() !== null);
  const marked = boxes.size ? `${CARDS}, [data-token]` : "[data-pick]";
  for (const each of document.querySelectorAll(marked)) {
    const box = boxes.get(each.getAttribute("data-fighter") ?? each.getAttribute("data-token") ?? "");
    if (box) each.setAttribute("data-pick", box.checked ? "picked" : "open");
    else each.removeAttribute("data-pick");
  }
}

/**
 * A typed line that begins with a target of the open ability, or with its cell, is meant for it.
 * @param {string} text
 */
export function withOpenAbility(text) {
  const form = openForm();
  if (form?.closest("[data-opened-itself]")) return text;
  const names = [...(form?.querySelectorAll(".picks span > span, .choices span") ?? [])].map((each) => each.textContent ?? "");
  const isAimed = /^\s*\d+,\s*\d+\s*$/.test(text) || names.some((name) => text.trim().toLowerCase().startsWith(name.toLowerCase()));
  return form && isAimed ? `${JSON.parse(form.getAttribute("data-command") ?? "").details.ability} ${text}` : text;
}

/** @param {Element} form */
const confirm = (form) => form.querySelector(".primary")?.dispatchEvent(new MouseEvent("click"));

/** @param {string | null | undefined} fighter */
const toggle = (fighter) => boxesOf(openForm()).find((box) => box.value === fighter)?.click();

document.addEventListener("change", ({ target }) => {
  const form = openForm();
  if (!form || !(target instanceof HTMLInputElement) || !boxesOf(form).includes(target)) return;
  const picked = boxesOf(form).filter((box) => box.checked);
  const most = Number(form.getAttribute("data-targets"));
  // Only after a refusal can there be more than it takes. The latest tap is the one that is meant.
  const surplus = picked.filter((box) => box !== target).slice(0, Math.max(0, picked.length - most));
  for (const box of surplus) box.checked = false;
  markTargets();
  if (picked.length >= most) confirm(form);
});

document.addEventListener("click", (event) => {
  const card = event.target instanceof Element && !event.target.closest(".seat") && event.target.closest(CARDS);
  if (!card || !boxesOf(openForm()).length) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.detail < 2) toggle(card.getAttribute("data-fighter"));
}, true);

// The map asks before it takes a tap for itself.
document.addEventListener("map-tap", (event) => {
  const form = openForm();
  const { cell, handle, mayUndo } = /** @type {CustomEvent} */ (event).detail;
  if (!form || !cell) return;
  event.preventDefault();
  const field = form.querySelector("[name=cell]");
  if (!(field instanceof HTMLInputElement)) return toggle(handle);
  const isConfirmed = mayUndo || field.value === String(cell);
  field.value = String(cell);
  if (isConfirmed) confirm(form);
});

document.addEventListener("toggle", ({ target }) => {
  if (!(target instanceof HTMLDetailsElement) || !target.querySelector(":scope > form[data-targets]")) return;
  if (!target.open) fieldsIn(target).forEach(takeDefault);
  markTargets();
}, true);
