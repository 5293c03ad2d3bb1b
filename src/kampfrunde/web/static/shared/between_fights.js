// What the pages between fights share.
import { element, messageOf, request } from "./common.js";
import { tellOnNextPage } from "./notice.js";

export const system = element("main", HTMLElement).dataset.system ?? "";

document.addEventListener("click", async ({ target, detail }) => {
  const button = target instanceof Element ? target.closest(".last-change button") : null;
  if (!(button instanceof HTMLElement) || detail > 1) return;
  try {
    await request(`/library/${system}/${button.id}`, { change: Number(button.dataset.change) });
    tellOnNextPage(button.dataset.told ?? "");
    location.reload();
  } catch (error) {
    element(".last-change .error", HTMLElement).textContent = messageOf(error);
  }
});

// The back button shows a page as it was left, with old values.
addEventListener("pageshow", (event) => event.persisted && location.reload());
