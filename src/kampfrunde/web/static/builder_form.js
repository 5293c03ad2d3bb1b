// The builder's form, read as a draft.
import { element, isField } from "./common.js";

export const form = element("#draft", HTMLFormElement);

/** @param {string} selector */
export function inputs(selector) {
  return [...form.querySelectorAll(selector)].filter((each) => each instanceof HTMLInputElement);
}

/** @param {HTMLInputElement} count */
export function isPresent(count) {
  return Number(count.value) !== 0 || count.validity.badInput;
}

/** @param {"ally" | "opponent"} role */
function troops(role) {
  return inputs(`[data-${role}]`).filter(isPresent).map((count) => {
    /** @type {Record<string, unknown>} */
    const troop = { name: count.dataset[role], count: count.value };
    for (const field of count.closest("li")?.querySelectorAll("[name]") ?? []) {
      if (field instanceof HTMLInputElement && field.type === "checkbox") {
        if (String(field.checked) !== field.dataset.usual) troop[field.name] = field.checked;
      } else if (isField(field) && field.value.trim()) troop[field.name] = field.value;
    }
    return troop;
  });
}

/** Offers as opener those who lie in wait. Only an opener can make it an assassination. */
export function offerOpeners() {
  const select = form.querySelector("select[name=opener]");
  if (!(select instanceof HTMLSelectElement)) return;
  const characters = inputs("[data-character]:checked").map((box) => box.dataset.character);
  const party = [...characters, ...troops("ally").map((troop) => troop.name)];
  const byParty = new FormData(form).get("ambush") === "party";
  const names = new Set((byParty ? party : troops("opponent").map((troop) => troop.name)).map(String));
  const chosen = select.value;
  select.length = 1;
  for (const name of names) select.add(new Option(name, name, false, name === chosen));
  for (const box of inputs("[name=assassination]")) {
    box.disabled = !select.value;
    box.checked &&= !box.disabled;
  }
}

export function readDraft() {
  const values = new FormData(form);
  const sizes = inputs(".if-map input").filter((each) => values.get("grid") !== "none" || each.validity.valid);
  return {
    ...Object.fromEntries(["title", "ambush", "grid", "dice"].map((name) => [name, values.get(name)])),
    ...Object.fromEntries(sizes.map((each) => [each.name, each.value || each.placeholder])),
    ...(values.get("opener") ? { opener: values.get("opener"), assassination: values.has("assassination") } : {}),
    lookout: values.has("lookout"),
    // Whoever cannot fight today is still wanted once they can.
    characters: inputs("[data-character]").map((box) => ({
      id: Number(box.value),
      name: box.dataset.character,
      chosen: box.disabled ? box.dataset.wanted === "true" : box.checked,
    })),
    allies: troops("ally"),
    opponents: troops("opponent"),
  };
}

/** Empties all but the choice of dice, which is the table's habit. */
export function clearForm() {
  for (const field of inputs("#title, .stepper input, [name=alias]")) field.value = "";
  for (const box of inputs("[data-character]:enabled, [value=none]")) box.checked = true;
  for (const box of inputs("[name=lookout]")) box.checked = false;
  for (const box of inputs("[data-usual]")) box.checked = box.dataset.usual === "true";
  for (const select of form.querySelectorAll("select[name=tactics]")) {
    if (isField(select)) select.value = "";
  }
}
