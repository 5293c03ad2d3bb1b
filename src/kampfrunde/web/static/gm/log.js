// The GM's log. Most of it stays as it was, and need not be parsed or laid out again.

const AFTER_AN_ENTRY = /(?<=<\/(?:article|h3)>)/;
/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/** @param {string} html */
function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const entry = /** @type {Element} */ (template.content.firstElementChild);
  sources.set(entry, html);
  return entry;
}

/**
 * @param {HTMLElement} region
 * @param {string} html
 */
export function showLog(region, html) {
  const wanted = html.split(AFTER_AN_ENTRY).map((each) => each.trim()).filter(Boolean);
  for (const old of [...region.children]) if (!wanted.includes(sources.get(old) ?? "")) old.remove();
  let next = region.firstElementChild;
  for (const each of wanted) {
    if (next && sources.get(next) === each) next = next.nextElementSibling;
    else region.insertBefore(parsed(each), next);
  }
  while (next) {
    const surplus = next;
    next = next.nextElementSibling;
    surplus.remove();
  }
  for (const die of region.querySelectorAll("input")) {
    // A phone's roll may come while the GM is typing a correction.
    if (die.value !== die.defaultValue && die !== document.activeElement) die.form?.reset();
  }
}
