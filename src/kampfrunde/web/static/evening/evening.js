// A whole evening: the list of fights, and the forecast that follows each change to it.
import { system } from "../shared/between_fights.js";
import { element, messageOf, request, showError } from "../shared/common.js";
import { patch } from "../shared/patch.js";

/** @typedef {{ saved: number, care: Record<string, string | boolean> }} Fight */

const QUIET_MS = 300;
const form = element("#plan", HTMLFormElement);
const order = element("#order", HTMLOListElement);
const tactics = element("#tactics", HTMLSelectElement);
const outcome = element("#outcome", HTMLElement);
const problem = element("#problem", HTMLElement);
const offered = [...element("#offered", HTMLElement).querySelectorAll("button")];
// It outlasts a reload and a visit to the builder, but not the tab.
const memory = `evening/${document.body.dataset.campaign}/${system}`;
let working = new AbortController();
let timer = 0;

/**
 * @param {Element} row
 * @returns {Fight}
 */
function fightOf(row) {
  const given = [...row.querySelectorAll("input")].map((it) => [it.name, it.type === "checkbox" ? it.checked : it.value.trim()]);
  const care = Object.fromEntries(given.filter(([, value]) => value && value !== "0"));
  return { saved: Number(row.getAttribute("data-saved")), care };
}

/**
 * A fight that is no longer saved is passed over.
 * @param {Fight} fight
 */
function append({ saved, care }) {
  const button = offered.find((each) => Number(each.value) === saved);
  const row = element("#fight", HTMLTemplateElement).content.firstElementChild?.cloneNode(true);
  if (!button || !(row instanceof HTMLElement)) return;
  row.dataset.saved = button.value;
  row.querySelector("b")?.append(button.textContent ?? "");
  row.querySelector("p .hint")?.append(button.dataset.foes ?? "");
  for (const field of row.querySelectorAll("input")) {
    if (field.type === "checkbox") field.checked = Boolean(care[field.name]);
    else field.value = String(care[field.name] ?? "");
  }
  order.append(row);
}

/** @param {{ html: string, verdict: string }} figures */
function show({ html, verdict }) {
  patch(element("#figures", HTMLElement), html);
  element("#verdict", HTMLElement).textContent = verdict;
  outcome.classList.remove("outdated");
}

/**
 * A quick look, and then closer ones.
 * @param {object} evening
 * @param {AbortSignal} signal
 */
async function rate(evening, signal) {
  try {
    for (const look of ["first", "closer", "last"]) {
      const response = await request(`/evening/${system}/figures`, { ...evening, look }, { signal });
      show(await response.json());
    }
  } catch (error) {
    if (signal.aborted) return;
    show({ html: "", verdict: "" });
    showError(problem, messageOf(error));
  }
  outcome.classList.remove("busy");
}

function changed() {
  const evening = { fights: [...order.children].map(fightOf), tactics: tactics.value || null };
  const isEmpty = !evening.fights.length;
  sessionStorage.setItem(memory, JSON.stringify(evening));
  working.abort();
  clearTimeout(timer);
  working = new AbortController();
  problem.textContent = "";
  order.querySelectorAll(".number").forEach((each, at) => (each.textContent = String(at + 1)));
  for (const button of offered) button.disabled = evening.fights.length >= Number(form.dataset.most);
  element("#waiting", HTMLElement).hidden = !isEmpty;
  outcome.classList.toggle("busy", !isEmpty);
  outcome.classList.add("outdated");
  if (isEmpty) show({ html: "", verdict: "" });
  else timer = setTimeout(rate, QUIET_MS, evening, working.signal);
}

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const row = target.closest("li");
  const neighbour = row?.previousElementSibling ?? row?.nextElementSibling;
  if (!row) {
    // A new gap begins with the care of the gap before it.
    const [earlier, last] = [order.lastElementChild?.previousElementSibling, order.lastElementChild];
    if (earlier && last && !Object.keys(fightOf(last).care).length) {
      last.remove();
      append({ ...fightOf(last), care: fightOf(earlier).care });
    }
    append({ saved: Number(target.value), care: {} });
  } else if (target.dataset.do === "remove") {
    row.remove();
  } else if (neighbour) {
    // The care stays in its gap.
    const [own, other] = [row, neighbour].map((each) => each.querySelector("fieldset") ?? "");
    neighbour.before(row);
    row.append(other ?? "");
    neighbour.append(own ?? "");
  }
  changed();
  if (!row) return;
  const buttons = [...((row.isConnected ? row : neighbour)?.querySelectorAll("button") ?? offered)];
  // The first row has no button to move it up.
  (row.previousElementSibling ? target : buttons.pop())?.focus();
});
form.addEventListener("input", changed);
form.addEventListener("submit", (event) => event.preventDefault());

const kept = JSON.parse(sessionStorage.getItem(memory) ?? '{"fights": []}');
kept.fights.forEach(append);
tactics.value = kept.tactics ?? "";
changed();
