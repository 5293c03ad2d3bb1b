// The start page.
import { element, messageOf, request } from "../shared/common.js";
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
});

/**
 * @param {string} url
 * @param {object} body
 * @param {Element | null} errorPlace
 */
async function start(url, body, errorPlace) {
  if (starting) return;
  starting = true;
  errorPlace?.replaceChildren();
  try {
    location.assign(`/fights/${await (await requestWithProgress(url, body)).json()}`);
  } catch (error) {
    starting = false;
    if (errorPlace) errorPlace.textContent = messageOf(error);
  }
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
      element("#fights .error", HTMLElement).textContent = messageOf(error);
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
