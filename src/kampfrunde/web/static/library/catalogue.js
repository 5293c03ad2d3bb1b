// The catalogue's pages: deleting, bringing back, and saving an editor.
import { element, isField, messageOf, request } from "../shared/common.js";
import { optionOf, tendRows } from "./editor_rows.js";
import { readBack } from "./read_back.js";
import { tellOnNextPage } from "../shared/notice.js";
import { system } from "../shared/between_fights.js";

document.addEventListener("click", async ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("[data-item]") : null;
  if (!(button instanceof HTMLElement) || detail > 1) return;
  const { item, then } = button.dataset;
  const sent = { item: Number(item), deleted: "delete" in button.dataset };
  try {
    tellOnNextPage(await (await request(`/library/${system}/deleted`, sent)).json());
    leaveFor(then ?? location.href);
  } catch (error) {
    const trouble = element("#trouble", HTMLElement);
    trouble.textContent = messageOf(error);
    trouble.scrollIntoView({ block: "nearest" });
  }
});

// So that the search is still there after a deletion, or on the way back from an editor.
document.querySelector("#searching")?.addEventListener("found", ({ target }) => {
  if (isField(target)) history.replaceState(history.state, "", `?${new URLSearchParams({ search: target.value })}`);
});

let unsaved = false;
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** @param {string} address */
function leaveFor(address) {
  unsaved = false;
  location.assign(address);
}

/**
 * Puts each error beside its field, and one without a field beside the buttons.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} errors
 */
function showErrors(form, errors) {
  for (const each of form.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
  const unplaced = new Map(Object.entries(errors));
  /** @type {HTMLElement | undefined} */
  let first;
  for (const holder of form.querySelectorAll("[data-path]")) {
    const place = holder.querySelector(":scope > .error");
    if (!(holder instanceof HTMLElement) || !place) continue;
    const path = holder.dataset.path ?? "";
    place.textContent = unplaced.get(path) ?? "";
    holder.classList.toggle("invalid", unplaced.has(path));
    if (!unplaced.delete(path)) continue;
    first ??= holder;
    for (let fold = holder.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    holder.querySelector(":scope > label > [name]")?.setAttribute("aria-invalid", "true");
  }
  const rest = [...unplaced.values()].join(" ");
  element("#unsaved", HTMLElement).textContent = rest || (form.dataset.faulty ?? "");
  const field = first?.querySelector("[name]:not([type=hidden])");
  if (isField(field)) field.focus({ preventScroll: true });
  first?.querySelector(":scope > .error")?.scrollIntoView({ block: "center" });
}

/**
 * An error is about what the field had when it was saved.
 * @param {HTMLFormElement} form
 * @param {EventTarget | null} field
 */
function dropError(form, field) {
  if (!isField(field)) return;
  const holder = field.closest(".invalid");
  if (!holder || holder !== field.closest("[data-path]")) return;
  holder.classList.remove("invalid");
  holder.querySelector(":scope > .error")?.replaceChildren();
  field.removeAttribute("aria-invalid");
  const summary = element("#unsaved", HTMLElement);
  if (!form.querySelector(".invalid") && summary.textContent === form.dataset.faulty) summary.replaceChildren();
}

/** @param {HTMLFormElement} form */
function runEditor(form) {
  const address = new URL(form.dataset.address ?? "", location.href);
  // Names are compared in the language that the form shows them in.
  address.searchParams.set("lang", document.documentElement.lang);
  if (form.dataset.copy) address.searchParams.set("copy", form.dataset.copy);
  const opened = JSON.parse(form.dataset.opened ?? "{}");
  const seen = {};
  let saving = false;

  form.addEventListener("input", ({ target }) => {
    unsaved = true;
    dropError(form, target);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    element("#told", HTMLElement).replaceChildren(); // It is about the entry before this one.
    const fields = Object.fromEntries(new FormData(form));
    const confirmed = Boolean(form.querySelector("#confirmed:checked"));
    const then = event.submitter?.getAttribute("value") ?? "back";
    try {
      const response = await request(address.href, { fields, opened, seen, confirmed, then });
      const outcome = await response.json();
      if (outcome.go) {
        tellOnNextPage(outcome.told);
        return leaveFor(outcome.go);
      }
      Object.assign(seen, outcome.seen);
      showErrors(form, outcome.errors);
    } catch (error) {
      showErrors(form, { "": messageOf(error) });
    }
    saving = false;
  });
  /** @param {Event} event */
  const startFrom = ({ target, type }) => {
    if (!isField(target) || (type === "offered" && target === document.activeElement)) return;
    const typed = target instanceof HTMLInputElement && target.value;
    const copy = typed ? optionOf(target)?.value : target.value;
    if (copy !== undefined && copy !== form.dataset.copy) location.search = String(new URLSearchParams({ copy }));
  };
  for (const kind of ["change", "offered"]) document.querySelector("#copy")?.addEventListener(kind, startFrom);
  tendRows(form);
  if ("readBack" in form.dataset) readBack(form, address);
  const name = form.elements.namedItem("name");
  if (name instanceof HTMLInputElement && !name.value) name.focus();
}

// On a phone the kinds are one row that scrolls.
document.querySelector(".kinds [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

const editor = document.querySelector("#editor");
if (editor instanceof HTMLFormElement) runEditor(editor);
