// An editor's lists of rows, and its fields that apply only with certain values of another.
import { isField } from "../shared/common.js";
import { defaultOf } from "../shared/fields.js";

/** @param {Element} list a fieldset of rows */
function rowsOf(list) {
  return [...list.querySelectorAll(":scope > ol > li")];
}

/**
 * @param {ParentNode} parent
 * @param {string} from
 * @param {string} to
 */
function movePaths(parent, from, to) {
  for (const each of parent.querySelectorAll("[name], [data-path], template")) {
    if (each instanceof HTMLTemplateElement) movePaths(each.content, from, to);
    for (const attribute of ["name", "data-path"]) {
      const path = each.getAttribute(attribute);
      if (path?.startsWith(`${from}.`)) each.setAttribute(attribute, to + path.slice(from.length));
    }
  }
}

/** @param {Element} list */
function renumber(list) {
  rowsOf(list).forEach((row, number) => {
    const path = `${list.getAttribute("data-path")}.${number}`;
    movePaths(row, row.getAttribute("data-path") ?? "", path);
    row.setAttribute("data-path", path);
  });
}

/** @param {Element} list */
function addRow(list) {
  const outer = list.parentElement?.closest("fieldset")?.querySelector(":scope > template");
  const blank = outer instanceof HTMLTemplateElement ? outer.content.querySelector("template") : list.querySelector(":scope > template");
  if (!(blank instanceof HTMLTemplateElement)) return;
  list.querySelector(":scope > ol")?.append(blank.content.cloneNode(true));
  renumber(list);
}

/** @param {Element | undefined} row */
function fieldsOf(row) {
  return [...(row?.querySelectorAll("[name]:not([type=hidden], .wear *)") ?? [])].filter(isField);
}

/** @param {EventTarget | null} field */
export function optionOf(field) {
  if (field instanceof HTMLSelectElement) return field.selectedOptions[0];
  if (!(field instanceof HTMLInputElement)) return undefined;
  return [...(field.list?.options ?? [])].find(({ value }) => value.toLowerCase() === field.value.trim().toLowerCase());
}

/**
 * A weapon or an ability that was just picked brings a row for its skill, or for a pool.
 * @param {HTMLFormElement} form
 * @param {string} key of the list
 * @param {string} wanted
 */
function offerRow(form, key, wanted) {
  settle(form);
  const list = form.querySelector(`[data-path="${key}"]`);
  const names = list ? rowsOf(list).map((row) => fieldsOf(row)[0]) : [];
  const last = names[names.length - 1];
  // A searched weapon names its skill as it is shown, which a list has as an option's text.
  const options = last instanceof HTMLSelectElement ? [...last.options] : [];
  const value = (options.find((each) => each.value === wanted) ?? options.find((each) => each.text === wanted))?.value ?? wanted;
  if (last && !last.value && names.every((name) => name?.value !== value)) last.value = value;
}

/**
 * Whether another kind of piece is picked than at first. A blank part wears the whole body's.
 * @param {Element} holder
 */
function isExchanged(holder) {
  const [own] = fieldsOf(holder);
  const [whole] = fieldsOf(holder.closest(".group") ?? holder);
  const first = (own && defaultOf(own)) || (whole && defaultOf(whole));
  return (own?.value || whole?.value) !== first;
}

/** @param {HTMLFormElement} form */
function settle(form) {
  for (const list of form.querySelectorAll("[data-grows]")) {
    const last = rowsOf(list).pop();
    if (!last || fieldsOf(last).some((field) => field.value)) addRow(list);
  }
  for (const holder of form.querySelectorAll("[data-when]")) {
    const [key, values] = JSON.parse(holder.getAttribute("data-when") ?? "");
    const deciding = (holder.closest("li") ?? form).querySelector(`[data-key="${key}"] select`);
    const applies = isField(deciding) && values.includes(deciding.value);
    holder.toggleAttribute("hidden", !applies);
    for (const field of fieldsOf(holder)) field.disabled = !applies;
  }
  for (const fold of form.querySelectorAll("li > .rare")) fold.toggleAttribute("hidden", !fold.querySelector("[data-key]:not([hidden])"));
  for (const list of form.querySelectorAll(".effects")) list.classList.toggle("filled", rowsOf(list).length > 0);
  for (const wear of form.querySelectorAll(".wear")) {
    const exchanged = wear.parentElement && isExchanged(wear.parentElement);
    wear.toggleAttribute("hidden", Boolean(exchanged));
    for (const box of wear.querySelectorAll("input")) box.disabled = Boolean(exchanged);
  }
}

/** @param {HTMLFormElement} form */
export function tendRows(form) {
  form.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-add], [data-remove]") : null;
    const list = button?.closest("fieldset");
    if (!button || !list) return;
    const adding = button.hasAttribute("data-add");
    const place = rowsOf(list).findIndex((row) => row.contains(button));
    if (adding) addRow(list);
    else button.closest("li")?.remove();
    renumber(list);
    settle(form);
    form.dispatchEvent(new Event("input"));
    const rows = rowsOf(list);
    const next = adding ? fieldsOf(rows[rows.length - 1])[0] : (rows[place] ?? list).querySelector(":scope > button");
    if (next instanceof HTMLElement) next.focus();
  });
  form.addEventListener("input", ({ target }) => {
    if (isField(target)) target.closest(".field")?.classList.add("edited");
    if (target instanceof HTMLInputElement && target.dataset.search) settle(form);
  });
  /** @param {Event} event */
  const picked = ({ target }) => {
    const { suggests, pools = "[]" } = optionOf(target)?.dataset ?? {};
    if (suggests) offerRow(form, "skills", suggests);
    for (const pool of JSON.parse(pools)) offerRow(form, "pools", pool);
    settle(form);
  };
  form.addEventListener("change", picked);
  // A name may have been typed, and the field left, before the offers came.
  form.addEventListener("offered", (event) => event.target !== document.activeElement && picked(event));
  // A new ability begins with a row for its first effect, and a new table with its first row.
  for (const list of form.querySelectorAll('[data-path="effects"], [data-path="rows"]')) if (!rowsOf(list).length) addRow(list);
  settle(form);
}
