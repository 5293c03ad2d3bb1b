// The start page.
import { element, messageOf, request } from "../shared/common.js";
import { offerHints } from "../hints/remaining.js";
import { requestWithProgress } from "../shared/progress.js";

const seats = element("#seats", HTMLFormElement);
let starting = false;

function chosenSeats() {
  const chosen = new FormData(seats);
  return { dice: String(chosen.get("dice")), opponents: String(chosen.get("opponents") ?? "tactics") };
}

// Who rolls and who decides is a group's habit.
for (const choice of seats.querySelectorAll("input")) {
  if (choice.value === localStorage.getItem(choice.name)) choice.checked = true;
}
seats.addEventListener("change", () => {
  for (const [name, value] of Object.entries(chosenSeats())) localStorage.setItem(name, value);
  showSeats();
});

/** Beside the prepared fights, which begin with these seats too. */
function showSeats() {
  const chosen = [...seats.querySelectorAll(":checked")].map((each) => each.parentElement?.textContent);
  for (const place of document.querySelectorAll(".chosen-seats")) place.textContent = chosen.join(" · ");
}
showSeats();

/**
 * One at a time, so that a double tap counts once. Gives the code of a refusal.
 * @param {Element | null} errorPlace
 * @param {() => Promise<string>} prepare gives the address to go to
 */
async function leave(errorPlace, prepare) {
  if (starting) return null;
  starting = true;
  errorPlace?.replaceChildren();
  try {
    location.assign(await prepare());
    return null;
  } catch (error) {
    starting = false;
    if (errorPlace) errorPlace.textContent = messageOf(error);
    return error instanceof Error ? error.cause : null;
  }
}

/** @type {(url: string, body: object, errorPlace: Element | null) => Promise<unknown>} */
const start = (url, body, errorPlace) => leave(errorPlace, async () => {
  const response = await requestWithProgress(url, body);
  const address = `/fights/${await response.json()}`;
  if (response.headers.has("X-First-Example")) offerHints(address, 0);
  return address;
});

for (const row of document.querySelectorAll("[data-draft]")) {
  const builder = `/builder/${row.closest("[data-system]")?.getAttribute("data-system")}`;
  const errorPlace = row.querySelector(".error");
  row.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button || starting) return;
    if (button.dataset.do === "open") {
      await leave(errorPlace, async () => {
        const setAside = await (await request(`${builder}/open`, { saved: Number(button.value) })).json();
        return setAside ? `${builder}?set_aside=${setAside}` : builder;
      });
      return;
    }
    const draft = JSON.parse(row.getAttribute("data-draft") ?? "");
    const refusal = await start(`${builder}/begin`, { draft, anyway: button.dataset.do === "anyway", ...chosenSeats() }, errorPlace);
    row.querySelector('[data-do="anyway"]')?.toggleAttribute("hidden", refusal !== "in_another_fight");
  });
}

// The back button shows the page as it was left, with an old list of fights.
addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    const body = { example: button.getAttribute("data-example"), ...chosenSeats() };
    start("/fights/example", body, document.querySelector("#example-error"));
  });
}

const picker = element("#file", HTMLInputElement);
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  const query = new URLSearchParams({ name: file.name, ...chosenSeats() });
  await start(`/fights/file?${query}`, file, document.querySelector("#file-error"));
  picker.value = ""; // So that the same file can be picked again once it is mended.
});

for (const button of document.querySelectorAll("[data-deleted]")) {
  button.addEventListener("click", async (event) => {
    // A double tap's second half would hit the fight that has moved up.
    if (event instanceof MouseEvent && event.detail > 1) return;
    const deleted = button.getAttribute("data-deleted") === "true";
    try {
      await request(`/fights/${button.getAttribute("data-fight")}/deleted`, { deleted });
      history.replaceState({ deleted }, "");
      location.reload();
    } catch (error) {
      element("#fights-error", HTMLElement).textContent = messageOf(error);
    }
  });
}

const justDeleted = document.querySelector(".just-deleted");
if (history.state?.deleted && justDeleted instanceof HTMLElement) {
  justDeleted.hidden = false;
  justDeleted.querySelector("button")?.focus();
  history.replaceState({}, "");
}

for (const time of document.querySelectorAll("time")) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}
