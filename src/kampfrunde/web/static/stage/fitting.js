// Nobody scrolls a television. A region that is too full drops its lesser details, and then its type shrinks.

// The styles know the classes.
/** @type {[scale: number, classes: string[]][]} */
const STEPS = [
  [1, []],
  [0.9, []],
  [1, ["tight"]],
  [0.9, ["tight"]],
  [0.8, ["tight"]],
  [0.9, ["tight", "packed"]],
  [0.8, ["tight", "packed"]],
  [0.7, ["tight", "packed"]],
  [0.6, ["tight", "packed"]],
  [0.5, ["tight", "packed"]],
  [0.4, ["tight", "packed"]],
];

/** @param {HTMLElement} region */
const overflows = (region) => region.scrollHeight > region.clientHeight + 1 || region.scrollWidth > region.clientWidth + 1;

/** @type {(region: HTMLElement, step: (typeof STEPS)[number]) => void} */
function apply(region, [scale, classes]) {
  region.style.setProperty("--fit", String(scale));
  region.classList.remove("tight", "packed");
  region.classList.add(...classes);
}

/** @param {HTMLElement} region as yet at the first step */
function fit(region) {
  for (let step = 1; step < STEPS.length && overflows(region); step += 1) apply(region, STEPS[step]);
}

/** The log shows as many whole entries as there is room for. */
function trimLog() {
  const log = document.querySelector("#log");
  const bottom = log?.getBoundingClientRect().bottom ?? 0;
  const entries = [...(log?.children ?? [])].map((entry) => ({ entry, cut: entry.getBoundingClientRect().bottom > bottom + 1 }));
  for (const { entry, cut } of entries) entry.classList.toggle("cut-off", cut);
}

export function fitAll() {
  const regions = [...document.querySelectorAll("[data-fitted]")].flatMap((each) => (each instanceof HTMLElement ? [each] : []));
  for (const region of regions) apply(region, STEPS[0]);
  // One that does not clip is fitted by the region around it.
  for (const region of regions) if (getComputedStyle(region).overflowY !== "visible") fit(region);
  trimLog();
}

addEventListener("resize", fitAll);
