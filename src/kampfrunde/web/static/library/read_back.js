// While an entry is typed, the server reads it back in plain words.
import { element, request } from "../shared/common.js";
import { fieldsIn } from "../shared/fields.js";

const TYPING_MS = 200;

/**
 * @typedef {object} Told
 * @property {string} [sentence]
 * @property {string} [missing] what keeps the form from being a sentence
 * @property {Record<string, {text: string, warning: string}>} [notes] by the path of a row
 * @property {[string, string][]} [figures] the odds of an ability that is tried
 * @property {string[]} [remarks]
 */

/** @param {[string, string]} figure */
function figureOf([label, number]) {
  const pair = document.createElement("div");
  pair.append(Object.assign(document.createElement("dt"), { textContent: label }), Object.assign(document.createElement("dd"), { textContent: number }));
  return pair;
}

/**
 * @param {HTMLFormElement} form
 * @param {Told} told
 */
function show(form, { sentence, missing = "", notes = {}, figures = [], remarks = [] }) {
  form.querySelector("#figures")?.replaceChildren(...figures.map(figureOf));
  form.querySelector("#remarks")?.replaceChildren(remarks.join(" "));
  // While something is missing, the last whole sentence stays.
  if (sentence !== undefined) element("#sentence", HTMLElement).textContent = sentence;
  element("#missing", HTMLElement).textContent = missing;
  const whole = element("#read-back", HTMLElement);
  whole.hidden = !whole.textContent?.trim();
  whole.classList.toggle("incomplete", Boolean(missing));
  for (const place of form.querySelectorAll(".told")) {
    const note = notes[place.parentElement?.dataset.path ?? ""];
    place.toggleAttribute("hidden", !note);
    place.querySelector("span")?.replaceChildren(note?.text ?? "");
    place.querySelector("b")?.replaceChildren(note?.warning ?? "");
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {URL} editorAddress
 */
export function readBack(form, editorAddress) {
  const address = new URL(editorAddress);
  address.pathname += "/read-back";
  const trial = form.querySelector("#trial");
  let latest = 0;
  const ask = async () => {
    const mine = ++latest;
    await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    if (mine !== latest) return;
    // Most weapons and fighters have nothing to read back, and a large catalogue makes it slow.
    const lists = [...form.querySelectorAll('[data-path="on_hit"], [data-path="abilities"], [data-path="conditions"]')];
    const picked = lists.flatMap(fieldsIn).some((field) => field.type !== "hidden" && !field.disabled && field.value);
    if (lists.length && !picked) return show(form, { sentence: "" });
    try {
      const sent = { fields: Object.fromEntries(new FormData(form)), tried: Boolean(trial?.hasAttribute("open")) };
      const told = await (await request(address.href, sent)).json();
      if (mine === latest) show(form, told);
    } catch {
      // Saving reports a lost connection. An old sentence must not pass for the present one.
      if (mine === latest) show(form, { sentence: "" });
    }
  };
  for (const kind of ["input", "change"]) form.addEventListener(kind, ask);
  trial?.addEventListener("toggle", async () => {
    await ask();
    trial.scrollIntoView({ block: "nearest" });
  });
  // Whom it is tried on is no change that could be lost.
  trial?.addEventListener("input", (event) => event.stopPropagation());
  ask();
}
