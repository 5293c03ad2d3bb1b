// The import page: whatever is pasted or picked is read at once, and stored only on request.
import { element, messageOf, request } from "./common.js";
import { system } from "./workshop.js";

const form = element("#source", HTMLFormElement);
const pasted = element("#pasted", HTMLTextAreaElement);
const picker = element("#file", HTMLInputElement);
const preview = element("#preview", HTMLElement);
const refusal = element("#refusal", HTMLElement);
const TYPING_MS = 250;
let choices = { mend: "false", sheet: "" };
let timer = 0;
/** @type {{query: URLSearchParams, content: File} | null} what the preview shows, or waits for */
let reading = null;

const kind = () => String(new FormData(form).get("kind"));

async function read() {
  const content = picker.files?.[0] ?? (pasted.value.trim() ? new File([pasted.value], "") : null);
  const mine = (reading = content && { query: new URLSearchParams({ kind: kind(), ...choices }), content });
  let [html, problem] = ["", ""];
  try {
    if (mine) html = await (await request(`/import/${system}/preview?${mine.query}`, mine.content)).text();
  } catch (error) {
    problem = messageOf(error);
  }
  if (reading !== mine) return;
  preview.innerHTML = html;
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
picker.addEventListener("click", () => (picker.value = ""));

preview.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) choices = { mend: "false", sheet: target.value };
  read();
});

preview.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !reading) return;
  if (target.id === "mend") {
    choices.mend = "true";
    return read();
  }
  target.disabled = true;
  try {
    location.assign(await (await request(`/import/${system}?${reading.query}`, reading.content)).json());
  } catch (error) {
    refusal.textContent = messageOf(error);
    target.disabled = false;
  }
});

read();
