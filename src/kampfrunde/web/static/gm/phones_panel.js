// The GM's panel for phones and the shared screen.
import { element, messageOf, request } from "../shared/common.js";
import { dialog, dialogContent as content, showInDialog } from "./dialog.js";
import { address, send } from "./screen.js";

const POLL_MS = 1000;
let origin = "";
let shown = "";

const isOpen = () => dialog.open && content.querySelector("#phones") !== null;

/** @param {boolean} opening */
async function load(opening) {
  const html = await (await request(`${address}/phones?${new URLSearchParams({ origin })}`)).text();
  if (!opening && (!isOpen() || html === shown)) return;
  showInDialog((shown = html));
}

/** @param {unknown} error */
function complain(error) {
  const place = isOpen() ? element("#phones > .error", HTMLElement) : element("#line-error", HTMLElement);
  place.textContent = messageOf(error);
}

/** @param {DOMStringMap} wanted */
async function carryOut(wanted) {
  if (wanted.phones) await request(`${address}/phones`, JSON.parse(wanted.phones));
  if (wanted.switch) {
    const command = JSON.parse(wanted.switch);
    const { error } = await send(() => command);
    if (error) throw new Error(error);
  }
  await load(false);
}

element("#open-phones", HTMLElement).addEventListener("click", () => load(true).catch(complain));

content.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("[data-phones], [data-switch]") : null;
  if (button instanceof HTMLElement && detail < 2) carryOut(button.dataset).catch(complain);
});

content.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || target.id !== "phones-origin") return;
  origin = target.value;
  load(false).catch(complain);
});

// So that the GM sees the players take their seats.
setInterval(() => isOpen() && load(false).catch(() => {}), POLL_MS);
