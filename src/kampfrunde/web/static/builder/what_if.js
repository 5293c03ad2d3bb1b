// Changes to try on the draft. They live in this page only, and are sent to be simulated.
import { system } from "../shared/between_fights.js";
import { element, messageOf, request } from "../shared/common.js";
import { patch } from "../shared/patch.js";
import { readDraft } from "./builder_form.js";

/** @typedef {{key: string, label: string, now: string, kind: string, choices: string | null}} Setting */
/** @typedef {{group: string, label: string, settings: Setting[]}} Subject */
/** @typedef {{subjects: Subject[], lists: Record<string, [string, string][]>}} Offers */

const QUIET_MS = 350; // Long enough to type a number of two digits.
const panel = element("#what-if", HTMLElement);
const list = element("#changes", HTMLElement);
const problem = element("#what-if-error", HTMLElement);
/** @type {Offers} */
let offers = { subjects: [], lists: {} };
let offersAreFresh = false;
let asking = new AbortController();

/** @type {(row: Element, name: string) => HTMLSelectElement} an input will do as well */
const partOf = (row, name) => /** @type {HTMLSelectElement} */ (row.querySelector(`[data-part="${name}"]`));
/** @param {Element} row */
const valueField = (row) => partOf(row, partOf(row, "picked").hidden ? "typed" : "picked");
const rows = () => [...list.children];

/** @type {(path: string, sent: object, signal?: AbortSignal) => Promise<any>} */
const ask = async (path, sent, signal) => (await request(`/builder/${system}/${path}`, { draft: readDraft(), ...sent }, { signal })).json();

/**
 * Fills a row's lists for one setting. A row whose setting has left the draft goes too.
 * @type {(row: Element, key: string, value?: string) => void}
 */
function fill(row, key, value = "") {
  const subject = offers.subjects.find((each) => each.settings.some((it) => it.key === key));
  const setting = subject?.settings.find((each) => each.key === key);
  if (!subject || !setting) return row.remove();
  // The switches' names are long, so their row does without the subject, which is always the same.
  const isRule = setting.kind === "rule";
  row.classList.toggle("switch", isRule);
  partOf(row, "subject").hidden = isRule;
  const listed = offers.subjects.filter((each) => each.settings[0].kind !== "rule");
  const groups = [...new Set(listed.map((each) => each.group))].map((label) => {
    const group = Object.assign(document.createElement("optgroup"), { label });
    offers.subjects.forEach((each, place) => each.group === label && group.append(new Option(each.label, String(place), false, each === subject)));
    return group;
  });
  partOf(row, "subject").replaceChildren(...groups);
  partOf(row, "setting").replaceChildren(...subject.settings.map((each) => new Option(each.label, each.key, false, each === setting)));
  const now = `${list.dataset.now} ${setting.now || "–"}`;
  const choices = (offers.lists[setting.choices ?? ""] ?? []).filter(([each, label]) => label !== setting.now || each === value);
  partOf(row, "picked").replaceChildren(new Option(now, ""), ...choices.map(([each, label]) => new Option(label, each, false, each === value)));
  partOf(row, "picked").hidden = !setting.choices;
  Object.assign(partOf(row, "typed"), { hidden: Boolean(setting.choices), placeholder: now, value: setting.choices ? "" : value });
  partOf(row, "was").textContent = setting.now && `${list.dataset.was} ${setting.now}`;
  showWhatWas(row);
}

/** Until a value is given, its field shows the present one. @param {Element} row */
function showWhatWas(row) {
  partOf(row, "was").hidden = !valueField(row).value;
}

/** @param {AbortSignal} [signal] */
async function fetchOffers(signal) {
  if (offersAreFresh) return;
  offers = await ask("settings", {}, signal);
  offersAreFresh = true;
  for (const row of rows()) fill(row, partOf(row, "setting").value, valueField(row).value);
}

/** @param {{verdict?: string, charts?: string, remark?: string}} figures */
function show({ verdict = "", charts = "", remark = "" }) {
  panel.classList.remove("outdated");
  element("#verdict", HTMLElement).textContent = verdict;
  element("#what-if-remark", HTMLElement).textContent = remark;
  patch(element("#compared", HTMLElement), charts);
}

function limitRows() {
  for (const button of panel.querySelectorAll("[data-try]")) button.toggleAttribute("disabled", rows().length >= Number(list.dataset.most));
}

/** What is shown and offered belongs to a draft that is no more. */
export function forgetComparison() {
  asking.abort();
  offersAreFresh = false;
  panel.classList.add("outdated");
}

/** Aborts the previous request, which ends its simulation. */
export async function compare() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  problem.replaceChildren();
  panel.classList.add("outdated", "busy");
  try {
    if (rows().length) await fetchOffers(signal);
    const changes = rows().map((row) => ({ key: partOf(row, "setting").value, value: valueField(row).value.trim() })).filter(({ value }) => value);
    if (changes.length) {
      await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
      for (const look of ["first", "closer"]) show(await ask("what-if", { changes, look }, signal));
    } else show({});
  } catch (error) {
    if (signal.aborted) return;
    show({});
    problem.textContent = messageOf(error);
  }
  limitRows();
  panel.classList.remove("busy");
}

/** The first setting of this kind that no row has yet. @param {string} kind */
async function addRow(kind) {
  problem.replaceChildren();
  await fetchOffers();
  const taken = new Set(rows().map((row) => partOf(row, "setting").value));
  const free = offers.subjects.flatMap((each) => each.settings).filter((each) => !taken.has(each.key));
  const setting = free.find((each) => each.kind === kind) ?? free.find((each) => each.kind === "value");
  if (!setting) return;
  list.append(element("#new-change", HTMLTemplateElement).content.cloneNode(true));
  const row = rows()[rows().length - 1];
  fill(row, setting.key);
  valueField(row).focus();
  limitRows();
}

panel.addEventListener("input", ({ target }) => {
  const row = target instanceof HTMLElement && target.closest("li");
  if (!row) return;
  const setting = partOf(row, "setting");
  if (target === setting) fill(row, setting.value);
  else if (target === partOf(row, "subject")) {
    // The same question about somebody else keeps its answer.
    const { settings } = offers.subjects[Number(partOf(row, "subject").value)];
    const same = settings.find((each) => each.label === setting.selectedOptions[0].text);
    fill(row, (same ?? settings[0]).key, same ? valueField(row).value : "");
  }
  showWhatWas(row);
  compare();
});

panel.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button || detail > 1) return;
  if (button.dataset.try) addRow(button.dataset.try).catch((error) => (problem.textContent = messageOf(error)));
  else {
    button.closest("li")?.remove();
    panel.focus({ preventScroll: true });
    compare();
  }
});

addEventListener("pagehide", () => asking.abort());
