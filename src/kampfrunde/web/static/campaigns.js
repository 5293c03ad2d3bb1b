// The page of campaigns.
import { element, messageOf, request } from "./common.js";

const main = element("main", HTMLElement);

/**
 * @param {Element} control its panel gives the address, and shows a refusal
 * @param {object} body
 * @param {string} [query]
 * @param {() => void} [then]
 */
async function send(control, body, query = "", then = () => location.reload()) {
  const panel = control.closest("[data-address]");
  if (!panel || main.ariaBusy === "true") return;
  main.ariaBusy = "true";
  for (const place of main.querySelectorAll(".error")) place.textContent = "";
  try {
    await request(panel.getAttribute("data-address") + query, body);
    then();
  } catch (error) {
    main.ariaBusy = "false";
    panel.querySelector(".error")?.append(messageOf(error));
  }
}

main.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  // A double tap's second half would hit whichever campaign has moved up.
  if (!button || detail > 1) return;
  const wish = button.dataset.do;
  if (wish) send(button, { do: wish }, "", wish === "open" ? () => location.assign("/") : undefined);
  const form = "renames" in button.dataset ? button.closest("article")?.querySelector("form") : null;
  if (!form) return;
  form.hidden = !form.hidden;
  button.ariaExpanded = String(!form.hidden);
  form.querySelector("input")?.select();
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const name = new FormData(form).get("name");
  send(form, form.id === "create" ? { name } : { do: "rename", name });
});

const picker = element("#upload", HTMLInputElement);
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (file) await send(picker, file, `?${new URLSearchParams({ name: file.name })}`);
  picker.value = "";
});

// The back button shows the page as it was left, with an old list.
addEventListener("pageshow", (event) => event.persisted && location.reload());
