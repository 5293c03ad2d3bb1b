// Fields that search a long catalogue while they are typed in. See templates/shared/search.html.
import { messageOf, request } from "./common.js";
import { patch } from "./patch.js";

const TYPING_MS = 120;
/** @type {Map<string, AbortController>} the latest search for each place of results */
const running = new Map();

/**
 * A page that shows the matches in its own way prevents the default of the event `found`.
 * @param {HTMLInputElement} field
 */
async function search(field) {
  const { search: address = "", results: id = "" } = field.dataset;
  running.get(id)?.abort();
  const latest = new AbortController();
  running.set(id, latest);
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  const results = document.getElementById(id);
  try {
    const html = await (await request(address + encodeURIComponent(field.value), undefined, { signal: latest.signal })).text();
    field.parentElement?.querySelector(".search-failed")?.remove();
    const page = new DOMParser().parseFromString(html, "text/html");
    const event = new CustomEvent("found", { bubbles: true, cancelable: true, detail: page });
    const fresh = page.getElementById(id) ?? page.querySelector("datalist");
    if (results && fresh && field.dispatchEvent(event)) patch(results, fresh.innerHTML);
    if (field.list) field.dispatchEvent(new Event("offered", { bubbles: true }));
  } catch (error) {
    // A name can be typed without offers, and saving reports a lost connection.
    if (latest.signal.aborted || field.list) return;
    const text = messageOf(error) === document.body.dataset.offline ? field.dataset.offline : messageOf(error);
    const refusal = Object.assign(document.createElement("p"), { className: "error search-failed", role: "alert", textContent: text });
    field.parentElement?.querySelector(".search-failed")?.remove();
    field.after(refusal);
  }
}

for (const kind of ["input", "focusin"]) {
  document.addEventListener(kind, ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.search && (kind === "input" || target.list)) search(target);
  });
}
