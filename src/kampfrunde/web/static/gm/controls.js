// The fight screen's controls: the line, buttons, forms and dialogs.
import { commandOf, element, messageOf, request, showError } from "../shared/common.js";
import { fieldsIn, isField, isUnsent, sending, takeDefault } from "../shared/fields.js";
import { patch } from "../shared/patch.js";
import { formForEnter, markTargets, withOpenAbility } from "../shared/targets.js";
import { addressOf, dialog, dialogContent, dialogError, dialogRevision, editsValues, followOtherChange, followOwnChange, openDialog } from "./dialog.js";
import { dropRefusedLine, focusLine, hasKeyboard, isLineIdle, line, lineError, sendLine } from "./line.js";
import "./map.js";
import { onShown, revision, send, surprises, watch } from "./screen.js";

// Pressed again and again, each is meant for whatever the last one left.
const REPEATABLE = "#undo, #redo";
// Their fields show a value of the fight. Enter or leaving the field saves it, and Escape cancels.
const VALUE_FORMS = "[data-on-change], .dice form";

/**
 * Safari 15 has no `requestSubmit`.
 * @param {HTMLFormElement} form
 */
const submit = (form) => form.reportValidity() && act(commandOf(form, null), form);

/**
 * The open form that has been filled in, and whose button is this one or has its name.
 * @param {Element | null} button
 */
function filledFormOf(button) {
  const forms = [...document.querySelectorAll("form")].filter((each) =>
    each.matches("#question > .option, #question details[open] .option"),
  );
  const name = button?.textContent?.trim();
  return forms.find(
    (each) => each.querySelector("button")?.textContent === name && commandOf(each, null).details,
  );
}

function submitLine() {
  line.value = withOpenAbility(line.value);
  const form = line.value.trim() ? null : (formForEnter() ?? filledFormOf(document.querySelector("#suggestion")));
  if (form instanceof HTMLFormElement) submit(form);
  else sendLine();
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
 * Beside the form if it has a place for that and is still in sight.
 * @param {Element} source
 */
function errorPlace(source) {
  const inSight = source.isConnected && (dialog.open || !dialog.contains(source));
  const own = inSight ? source.querySelector(".error") : null;
  return own ?? (dialog.open ? (dialogContent.querySelector(":scope > .error") ?? dialogError) : lineError);
}

/**
 * A question's id makes an answer count once; for any other command the revision does.
 * @param {Record<string, any>} command
 * @param {Element} source the button or form that it comes from
 * @param {boolean} [wasLeft] the user has gone on to something else
 */
async function act(command, source, wasLeft = false) {
  const inDialog = dialog.contains(source);
  const staysOpen = wasLeft || (inDialog && source.hasAttribute("data-on-change"));
  const meant = meantFor(source);
  const settle = sending(source);
  const field = source.contains(document.activeElement) ? document.activeElement : source.querySelector("input");
  // At once, so that keys typed before the reply are in the line, and the reply moves nothing.
  if (!staysOpen) focusLine();
  const result = await send(() => (command.question ? command : { ...command, revision: meant() }), {
    settle,
    afterwards({ error, refused }) {
      // Not later, since the next command may be the one that opens a dialog.
      if (inDialog && !staysOpen && !error) dialog.close();
      return refused ? followOtherChange() : inDialog ? followOwnChange() : undefined;
    },
  });
  if (result.error) showError(errorPlace(source), result.error);
  // The page's own notice lies behind the dialog.
  else if (result.refused && dialog.open) showError(dialogError, element("#notices", HTMLElement).textContent ?? "");
  else if (!result.refused) clearErrors();
  const isStillAtIt = document.activeElement === field || (document.activeElement === line && !line.value);
  if (result.error && !wasLeft && isStillAtIt && field instanceof HTMLInputElement) {
    field.focus();
    field.select();
  } else if (result.refused && source.matches(VALUE_FORMS)) cancel(source);
}

/** Not the line's while it holds something, since that error may be all that says what it was for. */
function clearErrors() {
  dropRefusedLine();
  for (const place of document.querySelectorAll(".error")) if (place !== lineError || !line.value) place.textContent = "";
}

/** @param {Element} form */
const cancel = (form) => fieldsIn(form).filter(isUnsent).forEach(takeDefault);

/**
 * @param {HTMLFormElement} form one of the VALUE_FORMS
 * @param {boolean} wasLeft
 */
function saveValue(form, wasLeft) {
  if (!form.checkValidity()) cancel(form);
  else if (fieldsIn(form).some(isUnsent)) act(commandOf(form, null), form, wasLeft);
  else if (!wasLeft) focusLine();
}

/**
 * What is typed next is meant for the form, and on a small screen it opens out of sight.
 * @param {HTMLDetailsElement} fold
 */
function enter(fold) {
  if (!fold.open) return;
  const field = fold.querySelector("form[data-targets]") ? line : fold.querySelector("input, select");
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
    const place = fold.querySelector("[data-region]");
    if (place) patch(place, html);
    enter(fold);
  } catch (error) {
    fold.open = false;
    if (fold.isConnected) showError(lineError, messageOf(error));
  }
}

/**
 * The fighter whose body diagram this is, if a tap on it answers the question.
 * @param {Element | null} part
 */
function aimedAt(part) {
  const card = document.querySelector("#question [data-takes-part]") && part?.closest(":is(.card, .opened):not(.asked)");
  return card?.querySelector(".name")?.getAttribute("data-subject");
}

/** Only the one under the pointer, so that a change of question does not restyle every body. */
function markAimable() {
  const body = document.querySelector(".body:hover");
  body?.classList.toggle("aimable", Boolean(aimedAt(body)));
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  // The screen changes so fast that a double click's second half would hit the next question.
  if (event.detail > 1 && !event.target.closest(REPEATABLE)) {
    if (event.target.closest("button")) event.preventDefault();
    return;
  }
  const part = event.target.closest("[data-zone]");
  const target = aimedAt(part);
  if (part && target) act({ do: "tap_part", target, part: part.getAttribute("data-zone") }, part);
  const control = event.target.closest("[data-dialog], [data-command]:not(form)");
  if (!(control instanceof HTMLElement || control instanceof SVGElement)) return;
  const form = control.closest("#question") && filledFormOf(control);
  if (control.dataset.dialog) openDialog(control.dataset).catch((error) => showError(lineError, messageOf(error)));
  else if (form) submit(form);
  else act(JSON.parse(control.dataset.command ?? "{}"), control);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method === "dialog") return;
  event.preventDefault();
  if (form.id === "line-form") submitLine();
  else if (form.matches(VALUE_FORMS)) saveValue(form, false);
  else act(commandOf(form, event.submitter), form);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.form?.matches(VALUE_FORMS)) saveValue(target.form, true);
  // After a tap on a target's card, Enter confirms the targets.
  if (isField(target) && target !== document.activeElement && target.closest("form[data-targets]")) focusLine();
});

document.addEventListener("focusout", ({ target }) => {
  // When only the window loses the focus, the number may be half typed.
  if (target === document.activeElement) return;
  if (target instanceof HTMLInputElement && target.form?.matches(VALUE_FORMS)) saveValue(target.form, true);
});

document.addEventListener("toggle", ({ target }) => {
  if (!(target instanceof HTMLDetailsElement) || !target.open) return;
  if (target.querySelector(":scope > form.option, :scope > [data-region] > form")) enter(target);
  else if (target.dataset.option) fetchForm(target);
}, true);

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target !== line) target.select();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  const edited = event.key === "Escape" && isField(event.target) && event.target.closest(VALUE_FORMS);
  if (edited) cancel(edited);
  if (document.querySelector("dialog[open]")) return;
  const typing = isField(event.target) && !(event.target === line && isLineIdle());
  const shortcut = (event.ctrlKey || event.metaKey) && !typing ? event.key.toLowerCase() : "";
  if (shortcut === "z" || shortcut === "y") {
    event.preventDefault();
    element(shortcut === "y" || event.shiftKey ? "#redo" : "#undo", HTMLElement).click();
  } else if (event.key === "Escape") {
    document.querySelector("details.ability[open]")?.removeAttribute("open");
    line.focus();
  } else if (/^\S$/.test(event.key) && !isField(event.target) && !event.ctrlKey && !event.metaKey) {
    line.focus(); // Whatever is typed goes to the line, wherever the focus was.
  }
});

// After a click on the map, Enter still takes the suggestion.
element(".map-view", SVGElement).addEventListener("click", focusLine);
// Also for a phone's back gesture, which is no key.
dialog.addEventListener("cancel", () => cancel(dialog));
dialog.addEventListener("close", focusLine);
focusLine();
onShown(markTargets);
onShown(markAimable);
document.addEventListener("mouseover", markAimable);
watch(followOtherChange);
