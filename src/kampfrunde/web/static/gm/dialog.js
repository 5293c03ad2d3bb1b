// The fight screen's dialog. One that edits values is reloaded when the fight changes.
import { element, isField, present, request } from "../shared/common.js";
import { address, inTurn, revision } from "./screen.js";

export const dialog = element("#dialog", HTMLDialogElement);
export const dialogContent = element("#dialog-content", HTMLElement);
let shown = { address: "", html: "", revision: revision() };

/**
 * @param {string | undefined} kind
 * @param {string} subject
 */
export const addressOf = (kind, subject) => `${address}/dialog/${kind}?${new URLSearchParams({ subject })}`;

export const editsValues = () => dialog.open && dialogContent.querySelector("[data-path]") !== null;

/** The revision for which the dialog's values are known to be right. */
export const dialogRevision = () => shown.revision;

/** @param {string} from */
async function fetched(from) {
  return { address: from, revision: revision(), html: await (await request(from)).text() };
}

/** @param {DOMStringMap} wanted */
export function openDialog({ dialog: kind, subject = "" }) {
  return inTurn(async () => {
    shown = await fetched(addressOf(kind, subject));
    // One dialog may lead to the next, as from rule to rule.
    const used = dialog.open ? document.activeElement?.id : null;
    dialogContent.innerHTML = shown.html;
    present(dialog);
    if (used) (document.getElementById(used) ?? dialog.querySelector("button"))?.focus();
    dialog.scrollTop = 0;
  });
}

/** One value can change another, or its mark. The focus stays, and what is being typed. */
export async function followOwnChange() {
  shown = await fetched(shown.address);
  const fresh = new DOMParser().parseFromString(shown.html, "text/html");
  for (const field of dialogContent.querySelectorAll("[data-path]")) {
    const twin = fresh.querySelector(`[data-path="${CSS.escape(field.getAttribute("data-path") ?? "")}"]`);
    if (!isField(field) || !isField(twin)) continue;
    if (field !== document.activeElement) field.value = twin.value;
    const label = twin.previousElementSibling;
    if (label && !label.isEqualNode(field.previousElementSibling)) field.previousElementSibling?.replaceWith(label);
  }
}

/** Most changes by others are about someone else, and leave the dialog alone. */
export async function followOtherChange() {
  if (!editsValues() || shown.revision === revision()) return;
  const before = shown.html;
  shown = await fetched(shown.address);
  if (shown.html === before) return;
  dialogContent.innerHTML = shown.html;
  dialog.querySelector("button")?.focus({ preventScroll: true });
}
