// The encounter builder. The server stores and simulates the draft; only its HTML is inserted.
import { addGroup, form, groups, inputs, isPresent, readDraft, setScene, showMatches, troops } from "./builder_form.js";
import { forgetPlaces, layOut } from "./layout.js";
import { compare, forgetComparison } from "./what_if.js";
import { element, messageOf, request } from "../shared/common.js";
import { system } from "../shared/between_fights.js";
import { patch } from "../shared/patch.js";
import { requestWithProgress } from "../shared/progress.js";

const QUIET_MS = 200; // While edits follow each other faster than this, nothing is simulated.
const RETRY_MS = 2000;
const address = `/builder/${system}`;
/** @param {string} id */
const part = (id) => element(`#${id}`, HTMLElement);
const main = element("main", HTMLElement);
const vary = element("#vary", HTMLSelectElement);
const title = element("#title", HTMLInputElement);
const dice = element("#dice", HTMLSelectElement);
let simulation = new AbortController();
let keeping = Promise.resolve();
let queued = false;
let retry = 0;
let acting = false;

/** One request at a time, so that the last edit is the one that stays. */
function keep() {
  if (queued) return keeping;
  queued = true;
  return (keeping = keeping.then(async () => {
    queued = false;
    clearTimeout(retry);
    const wasOffline = retry !== 0;
    retry = 0;
    try {
      title.placeholder = await (await request(`${address}/draft`, { draft: readDraft() }, { keepalive: true })).json();
      part("unkept").replaceChildren();
      if (wasOffline) simulate();
    } catch (error) {
      const text = part("unkept").dataset.text ?? "";
      if (part("unkept").textContent !== text) part("unkept").textContent = text;
      complain(error);
      if (messageOf(error) === document.body.dataset.offline) retry = setTimeout(keep, RETRY_MS);
    }
  }));
}

/** @param {unknown} error */
function complain(error) {
  part("begin-anyway").hidden = true;
  part("problem").textContent = messageOf(error);
}

/** @param {{chance?: string, risks?: string, charts?: string}} figures */
function show({ chance = "–", risks = "", charts = "" }) {
  main.classList.remove("stale");
  part("chance").textContent = chance;
  patch(part("risks"), risks);
  patch(part("charts"), charts);
}

/**
 * Aborts the previous request, which ends its simulation.
 * @param {string} [difficulty] to be reached first, by the number of one opponent
 */
async function simulate(difficulty) {
  simulation.abort();
  forgetComparison();
  const { signal } = (simulation = new AbortController());
  /** @type {(path: string, sent: object) => Promise<any>} */
  const ask = async (path, sent) => (await request(`${address}/${path}`, { draft: readDraft(), ...sent }, { signal })).json();
  const opponent = vary.value;
  /** @param {string} count */
  const setCount = (count) => {
    for (const field of inputs("[data-opponent]")) if (field.dataset.opponent === opponent) field.value = count;
    edited();
  };
  // The search needs the scene as it will be, with its opener.
  if (difficulty && troops("opponent").every(({ name }) => name !== opponent)) setCount("1");
  main.setAttribute("aria-busy", "true");
  main.classList.add("stale");
  for (const id of ["problem", "suggestion"]) part(id).replaceChildren();
  try {
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    const found = difficulty && (await ask("suggestion", { difficulty, opponent }));
    if (found) patch(part("suggestion"), found.suggestion);
    if (found?.count) {
      setCount(found.count);
      show(found.figures);
    } else {
      const first = await ask("figures", { look: "first" });
      show(first);
      if (first.chance) show(await ask("figures", { look: "closer" }));
    }
  } catch (error) {
    if (signal.aborted) return;
    show({});
    complain(error);
  }
  main.setAttribute("aria-busy", "false");
  compare(); // Only now, since the draft's own fights are its first half.
}

/** Beside the button, since the list of opponents may be out of sight. */
function showLineUp() {
  const foes = [...troops("opponent"), ...groups().filter(({ side, arrives }) => side !== "party" && arrives !== "gm")].map(({ name, count }) => `${count} × ${name}`);
  const scene = form.querySelector(".if-scene:not([hidden]) option:checked")?.textContent;
  part("line-up").textContent = [scene, foes.length && `${part("line-up").dataset.against} ${foes.join(", ")}`].filter(Boolean).join(" · ");
}

function edited() {
  for (const count of inputs(".stepper input")) count.closest("li")?.classList.toggle("present", isPresent(count));
  for (const id of ["told", "toolbar-error"]) part(id).replaceChildren();
  setScene(false);
  showLineUp();
  keep();
  layOut();
}

function changed() {
  edited();
  simulate();
}

/**
 * One action at a time, so that a double tap counts once. One that gives true leaves the page.
 * @param {string} errorPlace
 * @param {() => Promise<boolean | void>} action
 */
async function act(errorPlace, action) {
  if (acting) return;
  acting = true;
  try {
    for (const id of [errorPlace, "told"]) part(id).replaceChildren();
    acting = (await action()) === true;
  } catch (error) {
    part(errorPlace).textContent = messageOf(error);
    acting = false;
  }
}

/** @param {boolean} anyway although a character is still in another fight */
async function begin(anyway) {
  const trial = element("#trial", HTMLInputElement).checked;
  const response = await requestWithProgress(`${address}/begin`, { draft: readDraft(), trial, anyway, dice: dice.value }).catch((error) => {
    part("begin-anyway").hidden = error.cause !== "in_another_fight";
    throw error;
  });
  location.assign(`/fights/${await response.json()}`);
  return true;
}

/** @param {string} html */
function showSaved(html) {
  patch(part("saved"), html);
  part("saved").closest("section")?.toggleAttribute("hidden", !part("saved").querySelector("li"));
}

async function save() {
  showSaved(await (await request(`${address}/saved`, { draft: readDraft() })).text());
  part("told").textContent = part("told").dataset.done ?? "";
}

async function download() {
  const response = await request(`${address}/encounter.toml`, { draft: readDraft() });
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "");
  link.href = URL.createObjectURL(await response.blob());
  link.click();
}

/** @param {number | null} saved none to start afresh */
async function open(saved) {
  await keep(); // What is set aside is what this tab shows.
  const setAside = await (await request(`${address}/open`, { saved })).json();
  clearTimeout(retry);
  retry = 0;
  location.assign(setAside ? `${address}?set_aside=${setAside}` : address);
  return true;
}

/** @param {HTMLButtonElement} button */
async function changeSaved({ value, dataset }) {
  if (dataset.do === "reopen") return open(Number(value));
  showSaved(await (await request(`${address}/saved/${value}`, { do: dataset.do })).text());
  if (dataset.do === "delete") part("saved").querySelector("details")?.setAttribute("open", "");
  return false;
}

form.addEventListener("found", (event) => {
  event.preventDefault();
  if (!(event instanceof CustomEvent && event.target instanceof HTMLElement)) return;
  showMatches(event.target.dataset.results ?? "", event.detail);
});

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.matches("#vary, #trial, #dice, [data-search]")) return;
  if (target.dataset.opponent) vary.value = target.dataset.opponent;
  if (target.matches("[name=grid], [name=scene], [name=distance]")) forgetPlaces();
  edited();
  if (target !== title) simulate();
});

form.addEventListener("placed", changed);

form.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button) return;
  const { step, difficulty } = button.dataset;
  const count = button.parentElement?.querySelector("input");
  if (step && count) {
    count.value = String(Math.max(0, Math.min(Number(count.max), Number(count.value) + Number(step))) || "");
    count.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (button.matches("[data-add-group], [data-remove-group], #forget-places")) {
    if (button.dataset.addGroup) addGroup(button.dataset.addGroup);
    else if (button.id === "forget-places") forgetPlaces();
    else if (detail < 2) button.closest("li")?.remove();
    changed();
  } else if (difficulty) simulate(difficulty);
  else if (button.id === "begin") act("problem", () => begin(false));
  else if (button.id === "begin-anyway") act("problem", () => begin(true));
  else if (button.id === "save") act("toolbar-error", save);
  else if (button.id === "download") act("toolbar-error", download);
  else if (button.dataset.do && detail < 2) act(button.closest("#saved") ? "saved-error" : "toolbar-error", () => changeSaved(button));
  else if (button.id === "clear") act("toolbar-error", () => open(null));
});

addEventListener("beforeunload", (event) => retry && event.preventDefault());
addEventListener("pagehide", () => {
  simulation.abort();
  if (queued || retry) request(`${address}/draft`, { draft: readDraft() }, { keepalive: true }).catch(complain);
});

// The choice of dice is the group's habit, which the start page shares.
for (const option of dice.options) option.selected ||= option.value === localStorage.getItem("dice");
dice.addEventListener("change", () => localStorage.setItem("dice", dice.value));
if (new URLSearchParams(location.search).has("scene")) keep();
history.replaceState(history.state, "", location.pathname); // What was set aside is said once.
setScene(true);
showLineUp();
layOut();
simulate();
