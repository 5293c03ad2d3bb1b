// The fight screen's dialog. One that edits values or dice is reloaded when the fight changes.
import { element, messageOf, request, showError } from "../shared/common.js";
import { lostNotice, patch } from "../shared/patch.js";
import { markAgain } from "./fighter_dialog.js";
import { address, inTurn, revision } from "./screen.js";

export const dialog = element("#dialog", HTMLDialogElement);
export const dialogContent = element("#dialog-content", HTMLElement);
export const dialogError = element("#dialog-error", HTMLElement);
let shown = { address: "", html: "", revision: revision() };

/**
 * @param {string | undefined} kind
 * @param {string} subject
 */
export const addressOf = (kind, subject) => `${address}/dialog/${kind}?${new URLSearchParams({ subject })}`;

export const editsValues = () => dialog.open && dialogContent.querySelector("[data-path], .dice") !== null;

/** The revision for which the dialog's values are known to be right. */
export const dialogRevision = () => shown.revision;

/** @param {string} from */
async function fetched(from) {
  return { address: from, revision: revision(), html: await (await request(from)).text() };
}

/**
 * A dialog that is opened begins afresh; an open one, such as a rule's, may lead to the next.
 * @param {string} html
 */
export function showInDialog(html) {
  if (!dialog.open) dialogContent.replaceChildren();
  const lost = patch(dialogContent, html);
  dialog.classList.toggle("shows-phones", dialogContent.querySelector("#phones") !== null);
  dialog.classList.toggle("shows-rule", dialogContent.querySelector(".explanation") !== null);
  dialog.classList.toggle("shows-fighter", dialogContent.querySelector("#quick") !== null);
  markAgain();
  dialog.setAttribute("aria-label", dialog.querySelector("h2")?.textContent ?? "");
  if (!dialog.open) dialog.showModal();
  if (lostNotice(lost)) showError(dialogError, lostNotice(lost));
}

/** @param {DOMStringMap} wanted */
export function openDialog({ dialog: kind, subject = "" }) {
  return inTurn(async () => {
    shown = await fetched(addressOf(kind, subject));
    showInDialog(shown.html);
    dialog.scrollTop = 0;
  });
}

/** One value can change another, or its mark. */
export async function followOwnChange() {
  if (!editsValues()) return;
  shown = await fetched(shown.address);
  if (editsValues()) showInDialog(shown.html);
}

export async function followOtherChange() {
  if (shown.revision !== revision()) await followOwnChange();
}

dialog.addEventListener("close", () => dialogError.replaceChildren());

// A tap on a token that no question takes.
document.addEventListener("figure-tap", (event) => {
  const subject = /** @type {CustomEvent} */ (event).detail;
  openDialog({ dialog: "fighter", subject }).catch((error) => showError(element("#line-error", HTMLElement), messageOf(error)));
});
