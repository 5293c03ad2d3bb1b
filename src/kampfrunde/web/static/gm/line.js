// The typed line. What is in it belongs to the question that was open when it was begun.
import { element, showError } from "../shared/common.js";
import { lostNotice } from "../shared/patch.js";
import { GONE, expectedQuestion, onShown, revision, send, shownQuestion } from "./screen.js";

/** @typedef {import("./screen.js").Asked} Asked */

export const line = element("#line", HTMLInputElement);
export const lineError = element("#line-error", HTMLElement);
// On a touch screen the focus would bring up the keyboard, over the buttons.
export const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
// How often a line is sent again when others have changed the fight, but not its question.
const MOST_ATTEMPTS = 4;

/** @type {Promise<Asked> | null} */
let meant = null;
let refusals = 0;

export function focusLine() {
  if (hasKeyboard && !document.querySelector("dialog[open]")) line.focus({ preventScroll: true });
}

/** Whether the line is empty, or holds only what was refused. */
export const isLineIdle = () => line.value === "" || line.getAttribute("aria-invalid") === "true";

/** A refused line is of no use once its question has been answered in another way. */
export function dropRefusedLine() {
  if (!isLineIdle()) return;
  line.value = "";
  line.removeAttribute("aria-invalid");
  meant = null;
}

/** @param {string} text */
const addError = (text) => showError(lineError, `${lineError.textContent} ${text}`.trim());

/** @param {string} text */
const notSent = (text) => (lineError.dataset.notSent ?? "").replace("[text]", () => text);

/**
 * Selected, so that the next key replaces it.
 * @type {(text: string, question: Asked) => void}
 */
function putBack(text, question) {
  if (line.value) return addError(notSent(text));
  line.value = text;
  line.setAttribute("aria-invalid", "true");
  if (document.activeElement === line) line.select();
  meant = Promise.resolve(question);
}

export async function sendLine() {
  const [text, refusalsBefore, typedFor] = [line.value, refusals, meant ?? expectedQuestion()];
  line.value = "";
  line.removeAttribute("aria-invalid");
  meant = null;
  let question = GONE;
  // What was typed ahead of a refused line was meant for other questions.
  const isDropped = () => refusals !== refusalsBefore;
  const isAsked = () => question.id === shownQuestion().id;
  let attempts = 0;
  const result = await send(
    async () => {
      question = await typedFor;
      return isDropped() ? null : { do: "line", text, revision: isAsked() ? revision() : "" };
    },
    { again: () => isAsked() && ++attempts < MOST_ATTEMPTS },
  );
  if (isDropped()) return text && addError(notSent(text));
  showError(lineError, result.error ?? "");
  if (!result.refused) return;
  refusals += 1;
  if (!text || result.changed) return;
  if (result.error) return putBack(text, question);
  showError(lineError, question.label ? lostNotice([{ text, label: question.label }]) : notSent(text));
  // Now that the GM has been told, another Enter is a decision.
  if (!line.value) putBack(text, shownQuestion());
}

/**
 * Keys that were meant for a field that is gone go on into the line, where they answer nothing.
 * @param {import("../shared/patch.js").Lost[]} lost
 */
function takeOver(lost) {
  const notice = lostNotice(lost);
  if (notice) showError(lineError, notice);
  const field = lost.find((each) => each.focused);
  if (!field) return;
  if (line.value && field.text) addError(notSent(line.value));
  line.value = field.text || line.value;
  meant = Promise.resolve({ ...GONE, label: field.label });
  if (hasKeyboard || field.text) line.focus({ preventScroll: true });
}

onShown(async (lost) => {
  takeOver(lost);
  const mine = meant;
  const question = await mine;
  if (!question?.label || mine !== meant || isLineIdle() || question.id === shownQuestion().id) return;
  if (!lost.length) showError(lineError, lostNotice([{ text: line.value, label: question.label }]));
});

// The number pad leaves the focus where it is, and so brings up no keyboard.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest(".digits")) event.preventDefault();
});

// It types into the box of another open roll while that has the focus, and otherwise into the line.
document.addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLElement && event.target.matches(".digits button"))) return;
  const [{ digit }, box] = [event.target.dataset, document.querySelector(".waiting input:focus")];
  const field = box instanceof HTMLInputElement ? box : line;
  if (digit === undefined) {
    event.preventDefault();
    field.form?.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
    return;
  }
  dropRefusedLine();
  field.value = digit ? field.value + digit : field.value.slice(0, -1);
  field.dispatchEvent(new Event("input"));
});

line.addEventListener("beforeinput", () => {
  if (line.value && line.selectionStart === 0 && line.selectionEnd === line.value.length) meant = null;
});
line.addEventListener("input", () => {
  meant = line.value ? (meant ?? expectedQuestion()) : null;
  line.removeAttribute("aria-invalid");
});
line.addEventListener("pointerdown", () => line.value || (meant = null));
