// The list of scenes.
import { system } from "../shared/between_fights.js";
import { element, messageOf, request } from "../shared/common.js";

/** @param {HTMLButtonElement} button */
async function act({ value, dataset }) {
  if (dataset.do === "create") {
    const created = await (await request("/scenes", { copy_of: value || null })).json();
    return location.assign(`/scenes/${system}/${created}`);
  }
  await request(`/scene/${value}`, { do: dataset.do });
  history.replaceState({ deleted: dataset.do === "delete" }, "");
  location.reload();
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.dataset.do && detail < 2) act(button).catch((error) => (element("#trouble", HTMLElement).textContent = messageOf(error)));
});

if (history.state?.deleted) document.querySelector("#deleted")?.setAttribute("open", "");
