// The import page: whatever is pasted or picked is read at once, and stored only on request.
import { element, messageOf } from "../shared/common.js";
import { system } from "../shared/between_fights.js";
import { sending } from "../shared/fields.js";
import { patch } from "../shared/patch.js";
import { requestWithProgress } from "../shared/progress.js";

const form = element("#source", HTMLFormElement);
const pasted = element("#pasted", HTMLTextAreaElement);
const picker = element("#file", HTMLInputElement);
const preview = element("#preview", HTMLElement);
const refusal = element("#refusal", HTMLElement);
const TYPING_MS = 250;
/** @type {Record<string, string>} */
let choices = { mend: "false", sheet: "" };
/** @type {Map<string, string>} the meanings that columns were given by hand */
const assigned = new Map();
let assignedFor = "";
/** @type {Record<string, string[]>[]} by row the cells that replace it, after each correction */
let corrections = [];
/** @type {Set<string>} the rows whose fields stay in sight, although nothing is wrong with them */
const opened = new Set();
let shown = Promise.resolve();
let timer = 0;
/** @type {{query: URLSearchParams, content: File} | null} what the preview shows, or waits for */
let reading = null;

const kind = () => String(new FormData(form).get("kind"));

function read() {
  shown = showPreview();
  return shown;
}

async function showPreview() {
  const content = picker.files?.[0] ?? (pasted.value.trim() ? new File([pasted.value], "") : null);
  const query = new URLSearchParams(choices);
  for (const [key, value] of new FormData(form)) query.set(key, String(value));
  // They are kept when a cell is corrected, but not for another spreadsheet.
  const table = `${kind()} ${choices.sheet} ${content?.name || pasted.value.split("\n", 1)[0]}`;
  if (table !== assignedFor) assigned.clear();
  assignedFor = table;
  for (const [column, meaning] of assigned) query.append("column", `${column}:${meaning}`);
  for (const row of opened) query.append("open", row);
  const corrected = new Blob(corrections.slice(-1).map((rows) => JSON.stringify({ rows })));
  query.set("corrections", String(corrected.size));
  const mine = (reading = content && { query, content: new File([corrected, content], "") });
  const sent = sending(preview);
  let [html, problem] = ["", ""];
  try {
    if (mine) html = await (await requestWithProgress(`/import/${system}/preview?${mine.query}`, mine.content)).text();
  } catch (error) {
    problem = messageOf(error);
  }
  if (reading !== mine) return;
  const pressed = document.activeElement;
  sent(!problem);
  // Corrections stay in sight, so that one that was refused can be changed.
  if (!problem || !corrections.length) patch(preview, html);
  if (pressed instanceof HTMLButtonElement && !pressed.isConnected) {
    const next = preview.querySelector("#import:enabled, .row-card");
    if (next instanceof HTMLElement) next.focus();
  }
  refusal.textContent = problem;
}

/** @param {Record<string, string[]>} rows */
function correct(rows) {
  if (Object.keys(rows).length) corrections.push({ ...corrections[corrections.length - 1], ...rows });
  choices.mend = "false"; // The fix may be another one now.
  return read();
}

/** @param {Element} inside */
const cardOf = (inside) => /** @type {HTMLElement} */ (inside.closest("[data-row]"));

/** @param {HTMLElement} card */
function takeFields(card) {
  const row = String(card.dataset.row);
  /** @type {string[]} */
  const cells = [];
  for (const field of card.querySelectorAll("textarea")) cells[Number(field.dataset.cell)] = field.value;
  const typed = Array.from(cells, (cell) => cell ?? "");
  // Enter has sent them, and leaving the field reports them again.
  if (JSON.stringify(corrections[corrections.length - 1]?.[row]) === JSON.stringify(typed)) return;
  opened.add(row);
  correct({ [row]: typed });
}

/** @param {HTMLButtonElement} button */
async function takeReading(button) {
  await shown; // It must start from what was typed just now.
  if (!button.isConnected) return;
  const { rows, columns } = JSON.parse(String(button.dataset.reading));
  for (const [column, meaning] of Object.entries(columns)) assigned.set(column, meaning);
  correct(rows);
}

/** @param {string} row */
async function open(row) {
  opened.add(row);
  await read();
  document.getElementById(`row-${row}`)?.querySelector("textarea")?.focus();
}

function forgetCorrections() {
  corrections = [];
  opened.clear();
}

function startOver() {
  forgetCorrections();
  choices = { mend: "false", sheet: "" };
  reading = null;
  preview.replaceChildren();
  clearTimeout(timer);
  timer = setTimeout(read, TYPING_MS);
}

form.addEventListener("input", ({ target }) => {
  if (target === pasted) picker.value = "";
  // Such a field says what the rows are for, and changes none of them.
  if (target instanceof HTMLElement && target.closest(".applies")) return read();
  document.querySelector("#pattern")?.setAttribute("href", `/export/${system}/${kind()}.csv`);
  startOver();
});
form.addEventListener("submit", (event) => event.preventDefault());
// So that the same file can be picked again once it is mended.
picker.addEventListener("click", () => {
  const kept = new DataTransfer();
  for (const file of picker.files ?? []) kept.items.add(file);
  picker.value = "";
  picker.oncancel = () => (picker.files = kept.files);
});

preview.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLTextAreaElement) return takeFields(cardOf(target));
  if (target instanceof HTMLInputElement) {
    choices[String(target.dataset.choice)] = target.value;
    return read();
  }
  if (!(target instanceof HTMLSelectElement)) return;
  const { column } = target.dataset;
  if (column === undefined) {
    choices = { mend: "false", sheet: target.value };
    forgetCorrections();
  } else assigned.set(column, target.value);
  read();
});

preview.addEventListener("keydown", (event) => {
  if (!(event.target instanceof HTMLTextAreaElement) || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  takeFields(cardOf(event.target));
});

preview.addEventListener("click", async (event) => {
  const target = event.target instanceof Element && event.target.closest("button");
  if (!(target instanceof HTMLButtonElement) || !reading) return;
  if (target.dataset.kind) {
    const radio = element(`[name="kind"][value="${target.dataset.kind}"]`, HTMLInputElement);
    radio.focus();
    return radio.click();
  }
  if (target.dataset.reading) return takeReading(target);
  if (target.dataset.open) return open(target.dataset.open);
  if (target.dataset.do === "leave-out") return correct({ [String(cardOf(target).dataset.row)]: [] });
  if (target.id === "take-back") {
    corrections.pop();
    return correct({});
  }
  if (target.id === "mend") {
    choices.mend = "true";
    return read();
  }
  target.disabled = true;
  try {
    location.assign(await (await requestWithProgress(`/import/${system}?${reading.query}`, reading.content)).json());
  } catch (error) {
    refusal.textContent = messageOf(error);
    target.disabled = false;
  }
});

read();
