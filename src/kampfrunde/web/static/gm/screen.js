// The fight screen's regions, and the queue of commands that change them.
import { openSocket } from "../shared/campaign_stamp.js";
import { element, messageOf, request } from "../shared/common.js";
import { showLog } from "./log.js";
import { narrate } from "../shared/screen_reader.js";

/**
 * @typedef {Record<string, any>} Command
 * @typedef {{error?: string | null, refused?: boolean, changed?: boolean}} Result
 * @typedef {Result & {revision: string, regions: Record<string, string>,
 *   asked: string[], notices?: string[], line_hint: string, map: import("../battlemap/map.js").Scene | null}} Screen
 */

const main = element("main", HTMLElement);
export const address = `/fights/${main.dataset.fight}`;
export const revision = () => main.dataset.revision;

// The first reply has every region, since the page's own differ from those that are swapped in.
const screenAddress = () => `${address}/screen?since=${shown.size ? revision() : ""}`;

/** @type {Map<string, string>} the HTML that each region was last given */
const shown = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let oddsTimer = 0;
// Whoever answers faster than this does not read the odds, and need not wait for them.
const ODDS_DELAY_MS = 120;
let caughtUp = 0;
/** How often another tab, a phone or a script has changed the question under this one. */
export const foreignChanges = () => caughtUp;
let surprised = 0;
/** How often the fight was changed by anyone else, or a command was refused. */
export const surprises = () => surprised;

/**
 * One request at a time, so that lines typed ahead arrive in order.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(work) {
  waiting += 1;
  main.ariaBusy = "true";
  const done = queue.then(work).finally(() => {
    waiting -= 1;
    main.ariaBusy = String(waiting > 0);
  });
  queue = done.catch(() => {});
  return done;
}

/** Whether a tap on a body diagram answers the question. */
export const takesPart = () => main.querySelector("[data-takes-part]") !== null;
main.classList.toggle("takes-part", takesPart());

/** @param {string} wanted the revision whose buttons still lack their odds */
async function fillInOdds(wanted) {
  const places = main.querySelectorAll("[data-odds-follow]");
  if (!places.length) return;
  /** @type {string[]} */
  const texts = await (await request(`${address}/odds?revision=${wanted}`)).json();
  if (wanted !== revision()) return;
  places.forEach((place, index) => (place.textContent = texts[index] ?? ""));
}

/** The cards' region is about to be swapped, which empties their elements. */
function forgetCards() {
  for (const name of shown.keys()) if (name.startsWith("card-")) shown.delete(name);
}

/**
 * Apart from the cards, which need not be swapped just because the question passes on.
 * @param {string[]} fighters
 */
function markAsked(fighters) {
  for (const card of main.querySelectorAll(".card")) {
    const isAsked = fighters.includes(card.getAttribute("data-fighter") ?? "");
    card.classList.toggle("asked", isAsked);
    const name = card.querySelector(".name");
    if (name) name.ariaCurrent = isAsked ? "true" : null;
  }
}
markAsked(JSON.parse(main.dataset.asked ?? "[]"));

/** @param {Screen} screen */
function show(screen) {
  main.dispatchEvent(new CustomEvent("scene", { detail: screen.map }));
  /** @returns {HTMLDetailsElement[]} */
  const groups = () => [...main.querySelectorAll("details")].filter((each) => each.dataset.group);
  const unfolded = new Map(groups().map((each) => [each.dataset.group, each.open]));
  // The form of a roll that stays open keeps its command, and so what was typed into it.
  const rolls = () => [...main.querySelectorAll("input")].filter((each) => each.closest(".waiting"));
  const typed = new Map(rolls().map((each) => [each.form?.dataset.command, each.value]));
  /** @type {HTMLElement[]} */
  const toTop = [];
  for (const [name, html] of Object.entries(screen.regions)) {
    if (shown.get(name) === html) continue;
    if (name === "fighters") forgetCards();
    shown.set(name, html);
    const region = element(`#${name}`, HTMLElement);
    if (name === "log") showLog(region, html);
    else region.innerHTML = html;
    if (name === "log" || name === "question") toTop.push(region);
  }
  markAsked(screen.asked);
  main.classList.toggle("takes-part", takesPart());
  element("#line", HTMLInputElement).placeholder = screen.line_hint;
  element("#forecast", HTMLElement).hidden = !main.querySelector("[data-purpose]"); // The fight is over.
  for (const input of rolls()) input.value = typed.get(input.form?.dataset.command) ?? "";
  for (const group of groups()) group.open = unfolded.get(group.dataset.group) ?? group.open;
  // Not sooner, since scrolling makes the browser lay out the page.
  requestAnimationFrame(() => {
    for (const region of toTop) region.scrollTop = 0;
  });
  if (screen.revision !== revision()) element("#forecast", HTMLElement).classList.add("outdated");
  main.dataset.revision = screen.revision;
  clearTimeout(oddsTimer);
  oddsTimer = setTimeout(() => fillInOdds(screen.revision).catch(() => {}), ODDS_DELAY_MS);
  element("#notices", HTMLElement).textContent = (screen.notices ?? []).join(" ");
}

/**
 * @param {() => Command | null} commandNow called when the command's turn has come
 * @param {(result: Result) => unknown} [afterwards] awaited before the next command's turn
 * @returns {Promise<Result>}
 */
export function send(commandNow, afterwards) {
  return inTurn(async () => {
    const command = commandNow();
    if (!command) return { refused: true };
    try {
      /** @type {Screen} */
      const screen = await (await request(screenAddress(), command)).json();
      narrate(() => show(screen));
      if (screen.refused) surprised += 1;
      await afterwards?.(screen);
      return screen;
    } catch (error) {
      return { error: messageOf(error), refused: true };
    }
  });
}

/**
 * Follows what other tabs do, and comes back after a restart of the server.
 * @param {() => Promise<void>} afterNews
 */
export function watch(afterNews) {
  const socket = openSocket(`${address}/watch`);
  const forecast = element("#forecast", HTMLElement);
  const notices = element("#notices", HTMLElement);
  socket.onopen = () => {
    if (notices.textContent === document.body.dataset.offline) notices.textContent = "";
  };
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    element("#open-phones", HTMLElement).textContent = news.phones;
    inTurn(async () => {
      if (news.revision !== revision()) await catchUp();
      await afterNews();
      if (news.revision !== revision() || news.forecast === null) return;
      forecast.innerHTML = news.forecast;
      forecast.classList.remove("outdated");
    }).catch((error) => (notices.textContent = messageOf(error)));
  };
  socket.onclose = () => {
    notices.textContent = document.body.dataset.offline ?? "";
    setTimeout(watch, 1000, afterNews);
  };
}

async function catchUp() {
  /** @type {Screen} */
  const screen = await (await request(screenAddress())).json();
  if (screen.revision === revision()) return;
  const question = () => main.querySelector("#suggestion")?.closest("[data-command]")?.getAttribute("data-command");
  const before = question();
  surprised += 1;
  narrate(() => show(screen));
  // A player's roll on a phone leaves the GM's question, and so the line being typed, as it is.
  if (question() !== before) caughtUp += 1;
}
