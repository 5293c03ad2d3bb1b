// The guide to a book's tables of hits: saves the form of a step.
import { messageOf, request } from "../shared/common.js";
import { tellOnNextPage } from "../shared/notice.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.step) return;
  event.preventDefault();
  const { step, then, told } = form.dataset;
  const data = new FormData(form);
  if (event.submitter instanceof HTMLButtonElement) data.set(event.submitter.name, event.submitter.value);
  const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
  try {
    await request(location.pathname, { step, fields });
    tellOnNextPage(told ?? "");
    location.assign(then || `?step=${step}`);
  } catch (error) {
    form.querySelector(".error")?.replaceChildren(messageOf(error));
  }
});

// Going on would drop what is pasted and not yet imported.
const preview = document.querySelector("#preview");
const hideNext = () => document.querySelector("#next")?.toggleAttribute("hidden", Boolean(preview?.children.length));
if (preview) new MutationObserver(hideNext).observe(preview, { childList: true });

// On a phone the steps are one row that scrolls.
document.querySelector(".steps [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
