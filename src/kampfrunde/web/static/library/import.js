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
let choices = { mend: "false", sheet: "" };
/** @type {Map<string, string>} the meanings that columns were given by hand */
const assigned = new Map();
let assignedFor = "";
let timer = 0;
/** @type {{query: URLSearchParams, content: File} | null} what the preview shows, or waits for */
let reading = null;

const kind = () => String(new FormData(form).get("kind"));

async function read() {
  const content = picker.files?.[0] ?? (pasted.value.trim() ? new File([pasted.value], "") : null);
  const query = new URLSearchParams({ kind: kind(), ...choices });
  // They are kept when a cell is corrected, but not for another spreadsheet.
  const table = `${kind()} ${choices.sheet} ${content?.name || pasted.value.split("\n", 1)[0]}`;
  if (table !== assignedFor) assigned.clear();
  assignedFor = table;
  for (const [column, meaning] of assigned) query.append("column", `${column}:${meaning}`);
  const mine = (reading = content && { query, content });
  let [html, problem] = ["", ""];
  try {
    if (mine) html = await (await requestWithProgress(`/import/${system}/preview?${mine.query}`, mine.content)).text();
  } catch (error) {
    problem = messageOf(error);
  }
  if (reading !== mine) return;
  const mending = document.activeElement?.id === "mend";
  sending(preview)(true); // The choices were sent with the request.
  patch(preview, html);
  if (mending && !preview.querySelector("#mend")) document.getElementById("import")?.focus();
  refusal.textContent = problem;
}

function startOver() {
  choices = { mend: "false", sheet: "" };
  reading = null;
  preview.replaceChildren();
  clearTimeout(timer);
  timer = setTimeout(read, TYPING_MS);
}

form.addEventListener("input", ({ target }) => {
  if (target === pasted) picker.value = "";
  element("#pattern", HTMLAnchorElement).href = `/export/${system}/${kind()}.csv`;
  startOver();
});
// So that the same file can be picked again once it is mended.
picker.addEventListener("click", () => {
  const kept = new DataTransfer();
  for (const file of picker.files ?? []) kept.items.add(file);
  picker.value = "";
  picker.oncancel = () => (picker.files = kept.files);
});

preview.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  const { column } = target.dataset;
  if (column === undefined) choices = { mend: "false", sheet: target.value };
  else assigned.set(column, target.value);
  read();
});

preview.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !reading) return;
  if (target.dataset.kind) {
    const radio = element(`[name="kind"][value="${target.dataset.kind}"]`, HTMLInputElement);
    radio.focus();
    return radio.click();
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
