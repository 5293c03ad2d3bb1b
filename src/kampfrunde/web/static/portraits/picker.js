// Giving a portrait to an entry in its editor, or to a fighter in a fight. Its markup is templates/portraits/picker.html.
import { element, messageOf, request, showError } from "../shared/common.js";
import { Crop } from "./crop.js";

/** @type {<T extends Element>(selector: string, kind: new () => T) => T} */
const part = (selector, kind) => element(`#portrait-picker ${selector}`, kind);
const dialog = element("#portrait-picker", HTMLDialogElement);
const [canvas, current] = [part("canvas", HTMLCanvasElement), part("img", HTMLImageElement)];
const [chooser, alike] = [part("[type=file]", HTMLInputElement), part(".alike input", HTMLInputElement)];
const error = part(".error", HTMLElement);
const crop = new Crop(canvas, part(".zoom input", HTMLInputElement));
/** @param {string} name */
const button = (name) => part(`[data-portrait-do=${name}]`, HTMLButtonElement);
/** The fighter's id, or nothing in an editor. */
let fighter = "";

/** @param {boolean} on */
function showCrop(on) {
  for (const each of [canvas, part(".zoom", HTMLElement), part(".moving", HTMLElement)]) each.hidden = !on;
  button("use").disabled = !on;
  current.hidden = on || button("remove").disabled;
}

/** @param {HTMLElement} opener */
function open(opener) {
  fighter = opener.dataset.portray ?? "";
  const address = opener.querySelector("img")?.getAttribute("src");
  if (address) current.src = address;
  button("remove").disabled = !address;
  alike.checked = "hasAlike" in opener.dataset;
  part(".alike", HTMLElement).hidden = !alike.checked;
  error.replaceChildren();
  showCrop(false);
  dialog.showModal();
}

/** One thing at a time. @param {() => Promise<void>} work */
async function attempt(work) {
  if (dialog.getAttribute("aria-busy") === "true") return;
  dialog.setAttribute("aria-busy", "true");
  error.replaceChildren();
  await work().catch((failure) => showError(error, messageOf(failure)));
  dialog.setAttribute("aria-busy", "false");
}

/** The server reads it first, so that it is upright and a bad file gets its reason. @param {File} file */
function load(file) {
  return attempt(async () => {
    crop.show(await createImageBitmap(await (await request("/portrait-files/preview", file)).blob()));
    showCrop(true);
    canvas.focus();
  });
}

/** @param {{id: string, address: string} | null} stored */
async function give(stored) {
  if (!dialog.open) return;
  if (fighter) await request(`${location.pathname}/portrait`, { fighter, portrait: stored?.id ?? null, alike: alike.checked });
  else {
    const [field, face] = [element("[name=portrait]", HTMLInputElement), element(".entry-portrait .face", HTMLElement)];
    field.value = stored?.id ?? "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    face.querySelector("img")?.remove();
    if (stored) face.append(Object.assign(new Image(), { src: stored.address, alt: "" }));
  }
  dialog.close();
}

button("choose").addEventListener("click", () => chooser.click());
part(".crop p", HTMLElement).addEventListener("click", () => chooser.click());
button("cancel").addEventListener("click", () => dialog.close());
button("remove").addEventListener("click", () => attempt(() => give(null)));
button("use").addEventListener("click", () => attempt(async () => give(await (await request("/portrait-files", await crop.file())).json())));
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (file) load(file).finally(() => (chooser.value = ""));
});
// The fight's own keys are not meant here.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
dialog.addEventListener("dragover", (event) => event.preventDefault());
dialog.addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) load(file);
});

document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element && target.closest("[data-portray]");
  if (opener instanceof HTMLElement) open(opener);
});

// A picture may be pasted wherever the button is in sight. A spreadsheet copies its cells as text and as a picture.
document.addEventListener("paste", (event) => {
  const file = event.clipboardData?.files[0];
  const opener = [...document.querySelectorAll("[data-portray]")].find((each) => each.getClientRects().length);
  const isText = !dialog.open && event.clipboardData?.types.includes("text/plain");
  if (!file || isText || !(opener instanceof HTMLElement)) return;
  event.preventDefault();
  if (!dialog.open) open(opener);
  load(file);
});
