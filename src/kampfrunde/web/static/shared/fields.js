// Tells what the user has typed into a field from what the server has put there.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @type {WeakMap<Field, string>} what is on its way to the server */
const underWay = new WeakMap();

/**
 * @param {unknown} node
 * @returns {node is Field}
 */
export function isField(node) {
  return node instanceof HTMLInputElement || node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement;
}

/** @param {Element} parent */
export const fieldsIn = (parent) => [...parent.querySelectorAll("input, select, textarea")].filter(isField);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isBox = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
export function defaultOf(field) {
  if (!(field instanceof HTMLSelectElement)) return field.defaultValue;
  return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value ?? "";
}

/** @param {Field} field */
export const isTyped = (field) => (isBox(field) ? field.checked !== field.defaultChecked : field.value !== defaultOf(field));

/** @param {Field} field */
export const isUnsent = (field) => isTyped(field) && underWay.get(field) !== field.value;

/** @param {Field} field */
export const labelOf = (field) => (field.getAttribute("aria-label") ?? field.closest("label")?.firstChild?.textContent ?? "").trim();

/**
 * Shows the server's value. With the focus it is selected, so that the next key replaces it.
 * @param {Field} field
 */
export function takeDefault(field) {
  if (!isTyped(field)) return;
  if (isBox(field)) field.checked = field.defaultChecked;
  else field.value = defaultOf(field);
  if (field === document.activeElement && field instanceof HTMLInputElement) field.select();
}

/**
 * Call it as a form is sent, and the function that it gives before the reply is patched in.
 * What the server has accepted then gives way to the server's value; what it has refused stays.
 * @param {Element} form
 * @returns {(accepted: boolean) => void}
 */
export function sending(form) {
  const sent = new Map(fieldsIn(form).map((field) => [field, field.value]));
  for (const [field, value] of sent) underWay.set(field, value);
  return (accepted) => {
    for (const [field, value] of sent) {
      if (underWay.get(field) === value) underWay.delete(field);
      if (!accepted || field.value !== value) continue;
      if (field instanceof HTMLSelectElement) for (const option of field.options) option.defaultSelected = option.value === value;
      else if (isBox(field)) field.defaultChecked = field.checked;
      else field.defaultValue = value;
    }
  };
}
