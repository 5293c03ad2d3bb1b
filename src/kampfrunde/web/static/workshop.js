// What the pages between fights share.
import "./notice.js";
import { element, messageOf, request } from "./common.js";

export const system = element("main", HTMLElement).dataset.system ?? "";

document.addEventListener("click", async ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("[data-undo]") : null;
  if (!(button instanceof HTMLElement) || detail > 1) return;
  try {
    await request(`/library/${system}/undo`, { change: Number(button.dataset.undo) });
    location.reload();
  } catch (error) {
    element(".last-change .error", HTMLElement).textContent = messageOf(error);
  }
});

// The back button shows a page as it was left, with old values.
addEventListener("pageshow", (event) => event.persisted && location.reload());
