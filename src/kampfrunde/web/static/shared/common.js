// Helpers for every page: elements, requests and forms.
import { campaign, cover } from "./campaign_stamp.js";
import { isField } from "./fields.js";

export { isField };

/**
 * An element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * A GET, or with a body a POST. Rejects with an Error whose message can be shown,
 * and whose cause is the refusal's code.
 * @param {string} url
 * @param {object} [body] a File is sent as it is, anything else as JSON
 * @param {RequestInit} [more]
 * @returns {Promise<Response>}
 */
export async function request(url, body, more) {
  const headers = { "X-Campaign": campaign, ...more?.headers };
  const json = { body: JSON.stringify(body), headers: { ...headers, "Content-Type": "application/json" } };
  const options = body ? { method: "POST", ...(body instanceof File ? { body } : json) } : {};
  const response = await fetch(url, { ...more, headers, ...options }).catch(() => {
    throw new Error(document.body.dataset.offline);
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ error: `${document.body.dataset.failed} (${response.status})` }));
  if (problem.code === "other_campaign") cover();
  throw new Error(problem.error, { cause: problem.code });
}

/**
 * An error begins with a capital, but what it quotes stays as it was typed.
 * @param {Element} place
 * @param {string} text
 */
export function showError(place, text) {
  place.textContent = text;
  place.classList.toggle("quoting", /^['"„]/.test(text));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A form's command, with its filled fields as the details. The pressed button's `data-details` outrank them.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @returns {Record<string, any>}
 */
export function commandOf(form, submitter) {
  const command = JSON.parse(form.dataset.command ?? "{}");
  const entries = [...new FormData(form)];
  // FormData takes a submitter only from Chrome 112 and Safari 16.4.
  if (submitter instanceof HTMLButtonElement && submitter.name) entries.push([submitter.name, submitter.value]);
  const filled = entries.filter(([, value]) => value !== "");
  for (const list of form.querySelectorAll("[data-list]")) {
    const ticked = [...list.querySelectorAll(":checked")].map((box) => box.getAttribute("value"));
    if (ticked.length) command.details = { ...command.details, [list.getAttribute("data-list") ?? ""]: ticked };
  }
  if (filled.length) command.details = { ...command.details, ...Object.fromEntries(filled), ...JSON.parse(submitter?.dataset.details ?? "{}") };
  for (const field of form.querySelectorAll("[data-as]")) {
    if (isField(field)) command[field.dataset.as ?? ""] = field.value;
  }
  if (form.querySelector("[data-allow]:checked")) command.allow = true;
  return command;
}
