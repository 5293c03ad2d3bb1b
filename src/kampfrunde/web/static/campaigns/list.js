// The page of campaigns.
import { element, messageOf, request } from "../shared/common.js";
import { tellOnNextPage } from "../shared/notice.js";

const main = element("main", HTMLElement);

/**
 * @param {Element} control its panel gives the address, and shows a refusal
 * @param {object} body
 * @param {string} [query]
 * @param {(response: Response) => void | Promise<void>} [then]
 */
async function send(control, body, query = "", then = () => location.reload()) {
  const panel = control.closest("[data-address]");
  if (!panel || main.getAttribute("aria-busy") === "true") return;
  main.setAttribute("aria-busy", "true");
  for (const place of main.querySelectorAll(".error")) place.textContent = "";
  try {
    await then(await request(panel.getAttribute("data-address") + query, body));
  } catch (error) {
    main.setAttribute("aria-busy", "false");
    panel.querySelector(".error")?.append(messageOf(error));
  }
}

/**
 * Shows the list again, with a notice and the focus on the campaign that has joined it.
 * @param {Element} control
 * @returns {(response: Response) => Promise<void>}
 */
function showNew(control) {
  return async (response) => {
    tellOnNextPage(control.getAttribute("data-done") ?? "");
    location.replace(`#c${await response.json()}`);
    location.reload();
  };
}

main.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  // A double tap's second half would hit whichever campaign has moved up.
  if (!button || detail > 1) return;
  const command = button.dataset.do;
  if (command) send(button, { do: command }, "", command === "open" ? () => location.assign("/") : undefined);
  const form = "renames" in button.dataset ? button.closest("article")?.querySelector("form") : null;
  if (!form) return;
  form.hidden = !form.hidden;
  button.setAttribute("aria-expanded", String(!form.hidden));
  form.querySelector("input")?.select();
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const name = new FormData(form).get("name");
  if (form.id === "create") send(form, { name }, "", showNew(form));
  else send(form, { do: "rename", name });
});

const picker = element("#upload", HTMLInputElement);
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (file) await send(picker, file, `?${new URLSearchParams({ name: file.name })}`, showNew(picker));
  picker.value = "";
});

const joined = document.getElementById(location.hash.slice(1));
joined?.classList.add("joined");
joined?.querySelector("button")?.focus();
history.replaceState(history.state, "", location.pathname);

// The back button shows the page as it was left, with an old list.
addEventListener("pageshow", (event) => event.persisted && location.reload());
