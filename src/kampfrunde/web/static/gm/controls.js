// The fight screen's controls: the line, buttons, forms and dialogs.
import { commandOf, element, isField, messageOf, request } from "../shared/common.js";
import { addressOf, dialog, dialogContent, dialogRevision, editsValues, followOtherChange, followOwnChange, openDialog } from "./dialog.js";
import "./map.js";
import { foreignChanges, takesPart, revision, send, surprises, watch } from "./screen.js";

const line = element("#line", HTMLInputElement);
const lineError = element("#line-error", HTMLElement);
// On a touch screen the focus would bring up the keyboard, over the buttons.
const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
// Pressed again and again, each is meant for whatever the last one left.
const REPEATABLE = "#undo, #redo";
let refusals = 0;
/** @type {number | null} the count of foreign changes when the line was begun */
let begunAt = null;

function focusLine() {
  if (hasKeyboard && !dialog.open) line.focus({ preventScroll: true });
}

/**
 * An error begins with a capital, but what it quotes stays as it was typed.
 * @param {Element} place
 * @param {string} text
 */
function showError(place, text) {
  place.textContent = text;
  place.classList.toggle("quoting", /^['"„]/.test(text));
}

/**
 * The open form that has been filled in, and whose button is this one or has its name.
 * @param {Element | null} button
 */
function filledFormOf(button) {
  const forms = [...document.querySelectorAll("form")].filter((each) =>
    each.matches("#question > .option, #question details[open] > .option"),
  );
  const name = button?.textContent?.trim();
  return forms.find(
    (each) => each.querySelector("button")?.textContent === name && commandOf(each, null).details,
  );
}

function sendLine() {
  const text = line.value;
  const form = text.trim() ? null : filledFormOf(document.querySelector("#suggestion"));
  if (form) return form.requestSubmit();
  const refusalsBefore = refusals;
  const seen = begunAt ?? foreignChanges();
  line.value = "";
  begunAt = null;
  // If another tab has answered meanwhile, the line was meant for a question that is gone.
  const command = () => ({ do: "line", text, revision: seen === foreignChanges() ? revision() : "" });
  // What was typed ahead of a refused line was meant for other questions.
  send(() => (refusals === refusalsBefore ? command() : null)).then(
    (result) => {
      if (refusals !== refusalsBefore) return;
      showError(lineError, result.error ?? "");
      line.ariaInvalid = String(Boolean(result.error));
      if (result.refused) refusals += 1;
      if (result.error && !result.changed && !line.value) {
        line.value = text;
        line.select();
      }
    },
  );
}

/**
 * Gives the revision that a command is meant for, once its turn has come.
 * @param {Element} source the button or form that it comes from
 * @returns {() => string | undefined}
 */
function meantFor(source) {
  if (editsValues() && dialog.contains(source)) return () => (source.isConnected ? dialogRevision() : "");
  const [seen, before] = [revision(), surprises()];
  return () => (source.matches(REPEATABLE) && surprises() === before ? revision() : seen);
}

/**
 * A question's id makes an answer count once; for any other command the revision does.
 * @param {Record<string, any>} command
 * @param {Element} source the button or form that it comes from
 */
async function act(command, source) {
  const inDialog = dialog.contains(source);
  const staysOpen = inDialog && source.hasAttribute("data-on-change");
  const meant = meantFor(source);
  const result = await send(
    () => (command.question ? command : { ...command, revision: meant() }),
    ({ refused }) => (refused ? followOtherChange() : staysOpen ? followOwnChange() : undefined),
  );
  for (const place of document.querySelectorAll(".error")) place.textContent = "";
  if (result.error) {
    const own = source.isConnected ? source.querySelector(".error") : null;
    const place = own ?? (inDialog ? dialogContent.querySelector(":scope > .error") : null);
    const visible = inDialog && !dialog.open ? null : place;
    showError(visible ?? lineError, result.error);
    if (own) source.querySelector("input")?.select();
  } else if (staysOpen) {
    // The page's own notice lies behind the dialog.
    const place = dialogContent.querySelector(":scope > .error");
    if (result.refused && place) showError(place, element("#notices", HTMLElement).textContent ?? "");
  } else {
    if (line.ariaInvalid === "true") line.value = ""; // It was refused for an earlier question.
    line.ariaInvalid = "false";
    dialog.close();
    focusLine();
  }
}

/**
 * What is typed next is meant for the form, and on a small screen it opens out of sight.
 * @param {HTMLDetailsElement} fold
 */
function enter(fold) {
  if (!fold.open) return;
  const field = fold.querySelector("input, select");
  if (hasKeyboard && isField(field)) field.focus({ preventScroll: true });
  fold.scrollIntoView({ block: "nearest" });
}

/**
 * Most folded forms are never opened, and in a crowd their lists would slow every answer.
 * @param {HTMLDetailsElement} fold
 */
async function fetchForm(fold) {
  try {
    const { option, question } = fold.dataset;
    const html = await (await request(addressOf("option", `${option} ${question}`))).text();
    if (!fold.querySelector("form")) fold.insertAdjacentHTML("beforeend", html);
    enter(fold);
  } catch (error) {
    fold.open = false;
    if (fold.isConnected) showError(lineError, messageOf(error));
  }
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  // The screen changes so fast that a double click's second half would hit the next question.
  if (event.detail > 1 && !event.target.closest(REPEATABLE)) {
    if (event.target.closest("button")) event.preventDefault();
    return;
  }
  const control = event.target.closest("[data-dialog], [data-command]:not(form)");
  if (!(control instanceof HTMLElement || control instanceof SVGElement)) return;
  if (control.dataset.part && (!takesPart() || control.closest(".asked"))) return;
  const form = control.closest("#question") && filledFormOf(control);
  if (control.dataset.dialog) openDialog(control.dataset).catch((error) => showError(lineError, messageOf(error)));
  else if (form) form.requestSubmit();
  else act(JSON.parse(control.dataset.command ?? "{}"), control);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method === "dialog") return;
  event.preventDefault();
  if (form.id === "line-form") sendLine();
  // In such a form, Enter has already caused a change event.
  else if (!("onChange" in form.dataset)) act(commandOf(form, event.submitter), form);
});

document.addEventListener("change", ({ target }) => {
  if (isField(target) && target.form && "onChange" in target.form.dataset) act(commandOf(target.form, null), target.form);
});

document.addEventListener("toggle", ({ target }) => {
  if (!(target instanceof HTMLDetailsElement) || !target.open) return;
  if (target.querySelector(":scope > form.option")) enter(target);
  else if (target.dataset.option) fetchForm(target);
}, true);

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target !== line) target.select();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (dialog.open) return;
  const lineIsIdle = line.value === "" || line.ariaInvalid === "true";
  const typing = isField(event.target) && !(event.target === line && lineIsIdle);
  const shortcut = (event.ctrlKey || event.metaKey) && !typing ? event.key.toLowerCase() : "";
  if (shortcut === "z" || shortcut === "y") {
    event.preventDefault();
    element(shortcut === "y" || event.shiftKey ? "#redo" : "#undo", HTMLElement).click();
  } else if (event.key === "Escape") {
    line.focus();
  } else if (/^\S$/.test(event.key) && !isField(event.target) && !event.ctrlKey && !event.metaKey) {
    line.focus(); // Whatever is typed goes to the line, wherever the focus was.
  }
});

line.addEventListener("input", () => {
  begunAt = line.value ? (begunAt ?? foreignChanges()) : null;
  line.ariaInvalid = "false";
});
// After a click on the map, Enter still takes the suggestion.
element(".map-view", SVGElement).addEventListener("click", focusLine);
dialog.addEventListener("close", focusLine);
focusLine();
watch(followOtherChange);
