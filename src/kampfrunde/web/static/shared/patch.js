// The one way in which a page takes new HTML from the server. An element that is still wanted
// stays in the page, and with it the focus, the caret, typed text, open folds and scrolling.
//
// An element is recognised by what it is for: by its `data-key`, or else by the attributes in
// IDENTIFYING, together with those of its ancestors. Its position never counts.
// A `datalist` or an element with `data-region` that arrives empty keeps its content, which is patched separately.
import { fieldsIn, isField, isTyped, isUnsent, labelOf, takeDefault } from "./fields.js";

/** @typedef {{field: Element, text: string, label: string, focused: boolean}} Lost a field in use that is gone */
/** @typedef {Map<Element, Element>} Pairs for a new element, the one in the page that must become it */

const IDENTIFYING = new Set([
  ...["id", "name", "href", "data-command", "data-question", "data-option", "data-fighter", "data-subject"],
  ...["data-path", "data-as", "data-group", "data-do", "data-seat", "data-kind", "data-phones", "data-discard"],
]);
// Among so many siblings an unchanged one is looked for, so that a long list costs no square.
const LOOKAHEAD = 24;

/** @type {WeakMap<Element, string>} the HTML that each region was last given */
const given = new WeakMap();
/** @type {Set<Element>} noted as it happens, since asking an element makes the browser lay out the page */
const scrolled = new Set();
let patching = false;

addEventListener("scroll", ({ target }) => {
  if (target instanceof Element) scrolled[target.scrollTop || target.scrollLeft ? "add" : "delete"](target);
}, true);
// Chrome reports a field that is removed as changed and left, as if the user had finished with it.
for (const kind of ["change", "focusin", "focusout"]) {
  addEventListener(kind, (event) => patching && event.stopImmediatePropagation(), true);
}

/**
 * Empty for an element that only wraps others.
 * @param {Element} element
 * @returns {string}
 */
function keyOf(element) {
  const explicit = element.getAttribute("data-key");
  if (explicit !== null) return explicit;
  let key = "";
  for (const name of element.getAttributeNames()) if (IDENTIFYING.has(name)) key += ` ${name}=${element.getAttribute(name)}`;
  if (element.hasAttribute("value") && element.matches("button, option, [type=radio], [type=checkbox]")) {
    key += ` value=${element.getAttribute("value")}`;
  }
  // A count in a fold's title may change.
  if (element.localName === "details") key += ` ${element.firstElementChild?.textContent?.replace(/\d+/g, "") ?? ""}`;
  return key;
}

/** @type {(element: Element, root: Node) => string} */
function purposeOf(element, root) {
  let purpose = element.localName;
  for (let each = /** @type {Element | null} */ (element); each && each !== root; each = each.parentElement) {
    const key = keyOf(each);
    if (key) purpose += `\n${key}`;
  }
  return purpose;
}

/** @type {(root: ParentNode, tag: string, purpose: string) => Element[]} */
const withPurpose = (root, tag, purpose) => [...root.querySelectorAll(tag)].filter((each) => purposeOf(each, root) === purpose);

/** @type {(element: Element) => Element[]} */
function regionsAround(element) {
  const nearest = element.parentElement?.closest("[data-region]");
  return nearest ? [nearest, ...regionsAround(nearest)] : [];
}

/**
 * The elements that hold something of the user's, each with the means to find its like in other HTML.
 * @param {Element} region
 */
function inUse(region) {
  for (const each of scrolled) if (!each.isConnected) scrolled.delete(each);
  const held = [document.activeElement, ...fieldsIn(region).filter(isTyped), ...region.querySelectorAll("details[open]"), ...scrolled];
  const inside = held.flatMap((each) => (each ? [each, ...regionsAround(each)] : []));
  return [...new Set(inside)].filter((each) => each !== region && region.contains(each)).map((element) => {
    const purpose = purposeOf(element, region);
    const among = withPurpose(region, element.localName, purpose).indexOf(element);
    /** @type {(root: ParentNode) => Element | undefined} */
    const likeIn = (root) => withPurpose(root, element.localName, purpose)[among];
    return { element, likeIn };
  });
}

/** @type {(pairs: Pairs, old: Element | null, fresh: Element | null | undefined) => void} */
function pairWithAncestors(pairs, old, fresh) {
  while (old && fresh && !pairs.has(fresh) && old.localName === fresh.localName && keyOf(old) === keyOf(fresh)) {
    pairs.set(fresh, old);
    [old, fresh] = [old.parentElement, fresh.parentElement];
  }
}

/**
 * For each new child the old one that becomes it: one in use, else an equal one, else one for the same purpose.
 * @type {(parent: Element, children: Element[], pairs: Pairs) => Pairs}
 */
function matchChildren(parent, children, pairs) {
  const free = new Set(parent.children);
  /** @type {Pairs} */
  const matches = new Map();
  for (const child of children) {
    const old = pairs.get(child);
    if (old && free.delete(old)) matches.set(child, old);
  }
  /** @type {Map<string, Element[]>} */
  const byKey = new Map();
  /** @param {Element} element */
  const alike = (element) => {
    const key = `${element.localName} ${keyOf(element)}`;
    if (!byKey.has(key)) byKey.set(key, []);
    return /** @type {Element[]} */ (byKey.get(key));
  };
  for (const old of free) alike(old).push(old);
  const open = children.filter((child) => !matches.has(child)).map((child) => ({ child, olds: alike(child) }));
  for (const { child, olds } of open) {
    const equal = olds.slice(0, LOOKAHEAD).findIndex((old) => old.isEqualNode(child));
    if (equal >= 0) matches.set(child, olds.splice(equal, 1)[0]);
  }
  for (const { child, olds } of open) if (!matches.has(child) && olds.length) matches.set(child, olds.splice(0, 1)[0]);
  return matches;
}

/** @type {(parent: Element, fresh: ParentNode, pairs: Pairs) => void} */
function updateChildren(parent, fresh, pairs) {
  const nodes = [...fresh.childNodes];
  if (!parent.firstElementChild) return parent.replaceChildren(...nodes);
  const matches = matchChildren(parent, [...fresh.children], pairs);
  /** @type {Set<Node>} */
  const kept = new Set(matches.values());
  for (const old of [...parent.children]) if (!kept.has(old)) old.remove();
  // An equal text in its place stays too, or the browser would lay it out anew.
  const texts = new Set([...parent.childNodes].filter((old) => !kept.has(old)));
  let next = parent.firstChild;
  for (const node of nodes) {
    while (next && texts.has(next) && !next.isEqualNode(node)) next = next.nextSibling;
    const old = matches.get(/** @type {Element} */ (node));
    if (next && texts.delete(next)) next = next.nextSibling;
    // Moving an element takes the focus from it, so the others move around it.
    else if (old && (old === next || old.contains(document.activeElement))) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (old) update(old, /** @type {Element} */ (node), pairs);
  }
  for (const old of texts) old.remove();
}

/** @type {(old: Element, fresh: Element) => void} */
function updateAttributes(old, fresh) {
  /** @param {string} name */
  const isTheUsers = (name) => (name === "open" && old.localName === "details") || (name === "tabindex" && old === document.activeElement);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && !isTheUsers(name)) old.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value && !isTheUsers(name)) old.setAttribute(name, value);
  }
}

/**
 * A refusal stays for as long as the text that it is about.
 * @param {Element} element
 */
function explainsTypedText(element) {
  const form = element.getAttribute("role") === "alert" && element.closest("form");
  return form && fieldsIn(form).some(isTyped);
}

/** @type {(old: Element, fresh: Element, pairs: Pairs) => void} */
function update(old, fresh, pairs) {
  if (old.isEqualNode(fresh)) return;
  const typed = isField(old) && isTyped(old) ? old.value : null;
  updateAttributes(old, fresh);
  if (fresh.firstChild || !(fresh.matches("[data-region], datalist") || explainsTypedText(old))) updateChildren(old, fresh, pairs);
  if (!isField(old)) return;
  if (typed === null) takeDefault(old);
  else if (old.value !== typed) old.value = typed;
}

/**
 * Gives the function that scrolls back to what was being read, if entries have come above it.
 * @param {Element} region
 */
function holdInSight(region) {
  if (!scrolled.has(region)) return () => {};
  const { top } = region.getBoundingClientRect();
  const first = [...region.children].find((each) => each.getBoundingClientRect().bottom > top);
  const before = first?.getBoundingClientRect().top ?? 0;
  return () => first?.isConnected && region.scrollBy(0, first.getBoundingClientRect().top - before);
}

/**
 * Never another field or button, which would take keys that were not meant for it.
 * @param {Element[]} ancestors of the element that had the focus, the nearest first
 */
function focusNearby(ancestors) {
  const nearest = ancestors.find((each) => each.isConnected);
  if (!(nearest instanceof HTMLElement)) return;
  if (!nearest.hasAttribute("tabindex")) {
    nearest.tabIndex = -1;
    nearest.addEventListener("blur", () => nearest.removeAttribute("tabindex"), { once: true });
  }
  nearest.focus({ preventScroll: true });
}

/**
 * Makes a region's content equal to `html`, but for what the user is doing in it.
 * @param {Element} region
 * @param {string} html
 * @returns {Lost[]} for the caller to tell the user; see `lostNotice`
 */
export function patch(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  given.set(region, html);
  const used = inUse(region);
  const focused = document.activeElement;
  const ancestors = [];
  for (let each = focused?.parentElement; each && region.contains(each); each = each.parentElement) ancestors.push(each);
  const atRisk = used.map(({ element }) => element).filter(isField).flatMap((field) => {
    const waitsForKeys = field === focused && !isTyped(field);
    if (!waitsForKeys && !isUnsent(field)) return [];
    const isText = !waitsForKeys && !field.matches("select, [type=radio], [type=checkbox]");
    return [{ field, text: isText ? field.value : "", label: labelOf(field), focused: field === focused }];
  });
  /** @type {Pairs} */
  const pairs = new Map();
  for (const { element, likeIn } of used) pairWithAncestors(pairs, element, likeIn(template.content));
  const scrollBack = holdInSight(region);
  patching = true;
  try {
    updateChildren(region, template.content, pairs);
    // What has gone to another parent, such as a fighter to another lane, is taken along.
    for (const { element, likeIn } of used) {
      const like = element.isConnected ? null : likeIn(region);
      like?.replaceWith(element);
      if (like) update(element, like, new Map());
    }
    if (ancestors.length && focused !== document.activeElement) {
      if (focused?.isConnected && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      else focusNearby(ancestors);
    }
  } finally {
    patching = false;
  }
  scrollBack();
  return atRisk.filter(({ field }) => !field.isConnected);
}

/**
 * The same, but it spares the work if the region was last given this very HTML.
 * @type {typeof patch}
 */
export const patchIfChanged = (region, html) => (given.get(region) === html ? [] : patch(region, html));

/**
 * Says what was typed into fields that are gone. Empty if nothing was.
 * @param {{text: string, label: string}[]} lost
 */
export function lostNotice(lost) {
  const wording = document.body.dataset.lost ?? "";
  const notices = lost.filter(({ text }) => text).map(({ text, label }) => wording.replace(/\[(text|label)\]/g, (_, name) => (name === "text" ? text : label)));
  return notices.join(" ");
}
