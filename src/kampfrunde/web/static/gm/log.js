// What of the GM's log is in sight after an update.
import { element } from "../shared/common.js";
import { isField } from "../shared/fields.js";

const log = element("#log", HTMLElement);
const changedResults = () => log.querySelector(".changed");
let reported = "";

/**
 * The GM's own commands lead to the top. Those of others leave a reader where they are.
 * @param {boolean} byOwnCommand
 */
export function bringNewsIntoSight(byOwnCommand) {
  const box = changedResults();
  const before = reported;
  reported = box?.textContent ?? "";
  log.classList.toggle("reporting", box !== null);
  const isNew = box !== null && reported !== before;
  const isEditing = isField(document.activeElement) && log.contains(document.activeElement);
  if (!isNew && (!byOwnCommand || isEditing)) return;
  // Not sooner, since scrolling makes the browser lay out the page.
  requestAnimationFrame(() => {
    log.scrollTop = 0;
    if (isNew) box.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
}
bringNewsIntoSight(false);
