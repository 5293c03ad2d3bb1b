// The builder's form, read as a draft.
import { system } from "../shared/between_fights.js";
import { element, isField } from "../shared/common.js";

export const form = element("#draft", HTMLFormElement);

/** @param {string} selector */
export function inputs(selector) {
  return [...form.querySelectorAll(selector)].filter((each) => each instanceof HTMLInputElement);
}

/** @param {HTMLInputElement} count */
export function isPresent(count) {
  return Number(count.value) !== 0 || count.validity.badInput;
}

/**
 * The fields of the values that fighters begin with.
 * @returns {Map<string, HTMLInputElement[]>} by role and name
 */
function startFields() {
  const found = new Map();
  for (const field of inputs("[data-start]")) {
    const who = `${field.dataset.role} ${field.dataset.of}`;
    found.set(who, [...(found.get(who) ?? []), field]);
  }
  return found;
}

let starts = startFields();

/** @param {string} who a role and a name */
function startOf(who) {
  const given = (starts.get(who) ?? []).filter((field) => (field.type === "checkbox" ? field.checked : isPresent(field)));
  // A slip in a field that is out of sight must not hold up the draft.
  const sound = given.filter((field) => field.validity.valid || field.offsetParent);
  return Object.fromEntries(sound.map((field) => [field.dataset.start, field.value]));
}

/** The cells to which its figures have been dragged, by their number. @param {HTMLElement} field */
export const placesOf = (field) => JSON.parse(field.dataset.places ?? "{}");

/** The field that stands for each entry of the draft's lists. @returns {Record<string, HTMLInputElement[]>} */
export const troopFields = () => ({
  characters: inputs("[data-character]"),
  allies: inputs("[data-ally]").filter(isPresent),
  opponents: inputs("[data-opponent]").filter(isPresent),
  groups: inputs('#groups [data-part="count"]'),
});

/** @type {(row: ParentNode, name: string) => HTMLInputElement} a select will do as well */
const partOf = (row, name) => /** @type {HTMLInputElement} */ (row.querySelector(`[data-part="${name}"]`));

export function groups() {
  return [...form.querySelectorAll("#groups > li")].map((row) => {
    const [name, count, side, when, round] = ["name", "count", "side", "when", "round"].map((each) => partOf(row, each).value || partOf(row, each).placeholder);
    return { name, count, side, arrives: { gm: "gm", round }[when], places: placesOf(partOf(row, "count")) };
  });
}

/** A wave is more of the first opponents, until the GM says otherwise. @param {string} kind */
export function addGroup(kind) {
  const list = element("#groups", HTMLElement);
  list.append(element("#new-group", HTMLTemplateElement).content.cloneNode(true));
  const row = list.children[list.children.length - 1];
  fitGroups();
  if (kind === "third") partOf(row, "side").value = "third";
  else {
    partOf(row, "when").value = "gm";
    partOf(row, "name").value = troops("opponent")[0]?.name ?? partOf(row, "name").value;
  }
  partOf(row, "name").focus();
}

/** A group can be of any kind that the list of opponents shows. */
function fitGroups() {
  const list = element("#groups", HTMLElement);
  const kinds = inputs("[data-opponent]").map(({ dataset }) => dataset.opponent ?? "");
  for (const row of list.children) {
    addMissing(partOf(row, "name"), kinds.map((each) => new Option(each)), (each) => each.textContent);
    partOf(row, "round").hidden = partOf(row, "when").value !== "round";
  }
  form.querySelector(".if-third")?.toggleAttribute("hidden", groups().every(({ side }) => side !== "third"));
  for (const button of form.querySelectorAll("[data-add-group]")) button.toggleAttribute("disabled", list.children.length >= Number(list.dataset.most));
}

/** @param {"ally" | "opponent"} role */
export function troops(role) {
  return inputs(`[data-${role}]`).filter(isPresent).map((count) => {
    const name = count.dataset[role] ?? "";
    /** @type {{name: string, count: string} & Record<string, unknown>} */
    const troop = { name, count: count.value, start: startOf(`${role} ${name}`), places: placesOf(count) };
    for (const field of count.closest("li")?.querySelectorAll("[name]") ?? []) {
      if (field instanceof HTMLInputElement && field.type === "checkbox") {
        if (String(field.checked) !== field.dataset.usual) troop[field.name] = field.checked;
      } else if (isField(field) && field.value.trim()) troop[field.name] = field.value;
    }
    return troop;
  });
}

/** Everyone who takes part, and whether they lie in wait. */
function cast() {
  const ambush = new FormData(form).get("ambush");
  /** @type {(role: string, side: string) => (name?: string) => {role: string, name: string, lurks: boolean}} */
  const as = (role, side) => (name = "") => ({ role, name, lurks: side === ambush });
  return [
    ...inputs("[data-character]:checked").map((box) => box.dataset.character).map(as("character", "party")),
    ...troops("ally").map(({ name }) => name).map(as("ally", "party")),
    ...troops("opponent").map(({ name }) => name).map(as("opponent", "enemies")),
  ];
}

/**
 * Fits the scene's fields to those who take part.
 * @param {boolean} asKept whether the form is as the server filled it
 */
export function setScene(asKept) {
  const everyone = cast();
  const present = new Map(everyone.map((each) => [`${each.role} ${each.name}`, each]));
  for (const [who, fields] of starts) {
    const fighter = present.get(who);
    for (const field of fields) {
      const applies = fighter && !(fighter.lurks && field.closest("[data-victims]"));
      field.closest("label")?.toggleAttribute("hidden", !applies);
    }
  }
  for (const group of form.querySelectorAll(".starts")) group.toggleAttribute("hidden", !group.querySelector("label:not([hidden])"));
  for (const box of inputs("[data-character]")) box.closest("label")?.classList.toggle("chosen", box.checked);
  const values = new FormData(form);
  form.querySelector(".if-map")?.toggleAttribute("hidden", values.get("grid") === "none");
  const onScene = values.get("grid") === "scene";
  for (const each of form.querySelectorAll(".if-scene, .if-blank")) each.toggleAttribute("hidden", each.matches(".if-scene") !== onScene);
  element("#edit-scene", HTMLAnchorElement).pathname = `/scenes/${system}/${values.get("scene")}`;
  fitGroups();
  form.querySelector(".if-ambush")?.toggleAttribute("hidden", values.get("ambush") === "none");
  offerOpeners(new Set(everyone.filter(({ lurks }) => lurks).map(({ name }) => name)), asKept);
}

/**
 * The first of them opens, unless another or nobody was chosen. An assassination needs an opener.
 * @param {Set<string>} names
 * @param {boolean} asKept
 */
function offerOpeners(names, asKept) {
  const select = form.querySelector("select[name=opener]");
  if (!(select instanceof HTMLSelectElement)) return;
  const chosen = select.value;
  const wantsNobody = !chosen && (asKept || select.length > 1);
  select.length = 1;
  for (const name of names) select.add(new Option(name));
  select.value = wantsNobody || names.has(chosen) ? chosen : ([...names][0] ?? "");
  for (const box of inputs("[name=assassination]")) {
    box.disabled = !select.value;
    box.checked &&= !box.disabled;
  }
}

export function readDraft() {
  const values = new FormData(form);
  const sizes = inputs(".if-blank [name]").filter((each) => each.offsetParent || each.validity.valid);
  return {
    ...Object.fromEntries(["title", "ambush", "grid"].filter((name) => values.has(name)).map((name) => [name, values.get(name)])),
    ...Object.fromEntries(sizes.map((each) => [each.name, each.value || each.placeholder])),
    ...(values.get("grid") === "scene" ? { grid: "none", scene: Number(values.get("scene")) } : {}),
    map_rules: inputs("[name=map_rules]").every((box) => box.checked),
    third_side: String(values.get("third_side")).trim() || undefined,
    groups: groups(),
    ...(values.get("opener") ? { opener: values.get("opener"), assassination: values.has("assassination") } : {}),
    // Whoever cannot fight today is still wanted once they can.
    characters: inputs("[data-character]").map((box) => ({
      id: Number(box.value),
      name: box.dataset.character,
      chosen: box.disabled ? box.dataset.wanted === "true" : box.checked,
      start: startOf(`character ${box.dataset.character}`),
      places: placesOf(box),
    })),
    allies: troops("ally"),
    opponents: troops("opponent"),
  };
}

/**
 * Shows a search's matches in place of the fighters of a list who take no part.
 * @param {string} id the list's
 * @param {Document} page the builder, with those matches
 */
export function showMatches(id, page) {
  const list = element(`#${id}`, HTMLElement);
  for (const row of list.querySelectorAll(".troop:not(.present)")) row.remove();
  addMissing(list, page.querySelectorAll(`#${id} > [data-match]:not(.present)`), (row) => row.getAttribute("data-name"));
  element(`#${id}-more`, HTMLElement).textContent = page.getElementById(`${id}-more`)?.textContent ?? "";
  const vary = element("#vary", HTMLSelectElement);
  const varied = vary.value;
  vary.replaceChildren(...inputs("[data-opponent]").map(({ dataset }) => new Option(dataset.opponent, dataset.opponent, false, dataset.opponent === varied)));
  const groups = page.querySelectorAll(".starts");
  form.querySelectorAll(".starts").forEach((group, number) => {
    addMissing(group, groups[number].querySelectorAll("label"), (label) => {
      const field = label.querySelector("input");
      return `${field?.dataset.role} ${field?.dataset.of}`;
    });
  });
  starts = startFields();
  fitGroups();
}

/** @type {(parent: Element, offered: Iterable<Element>, keyOf: (each: Element) => string | null) => void} */
function addMissing(parent, offered, keyOf) {
  const known = new Set([...parent.children].map(keyOf));
  parent.append(...[...offered].filter((each) => !known.has(keyOf(each))));
}
