// The fight screen's regions, and the queue of commands that change them.
import { element, messageOf, request } from "../shared/common.js";
import { stayConnected } from "../shared/connection.js";
import { patchIfChanged } from "../shared/patch.js";
import { narrate } from "../shared/screen_reader.js";
import { bringNewsIntoSight } from "./log.js";
import { fitQuestion } from "./question.js";
import { markFighters } from "./roster.js";

/**
 * @typedef {Record<string, any>} Command
 * @typedef {{id: string | null, label: string}} Asked the id is empty once the fight is over
 * @typedef {import("../shared/patch.js").Lost} Lost
 * @typedef {{error?: string | null, refused?: boolean, changed?: boolean}} Result
 * @typedef {Result & {revision: string, regions: Record<string, string>,
 *   asked: string[], roles: Record<string, string>, notices?: string[], line_hint: string, map: import("../battlemap/map.js").Scene | null}} Screen
 */

const main = element("main", HTMLElement);
export const address = `/fights/${main.dataset.fight}`;
export const revision = () => main.dataset.revision;

const screenAddress = () => `${address}/screen?since=${revision()}`;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let oddsTimer = 0;
// Whoever answers faster than this does not read the odds, and need not wait for them.
const ODDS_DELAY_MS = 120;
let surprised = 0;
/** How often the fight was changed by anyone else, or a command was refused. */
export const surprises = () => surprised;
/** @type {Promise<Asked> | null} the question that the last command under way will leave */
let coming = null;
/** @type {((lost: Lost[]) => void)[]} */
const listeners = [];

/** @type {Asked} equal to no question that is ever shown */
export const GONE = { id: null, label: "" };

/** @returns {Asked} */
export function shownQuestion() {
  const heading = element("#question h2", HTMLElement);
  return { id: heading.dataset.question ?? "", label: heading.textContent ?? "" };
}

/** The question that a key pressed now is meant for. Whoever types ahead means the one that follows their commands. */
export const expectedQuestion = () => coming ?? Promise.resolve(shownQuestion());

/** @param {(lost: Lost[]) => void} listener called after each update */
export const onShown = (listener) => listeners.push(listener);

/**
 * One request at a time, so that lines typed ahead arrive in order.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(work) {
  waiting += 1;
  main.setAttribute("aria-busy", "true");
  const done = queue.then(work).finally(() => {
    waiting -= 1;
    main.setAttribute("aria-busy", String(waiting > 0));
  });
  queue = done.catch(() => {});
  return done;
}

/** @param {string} wanted the revision whose buttons still lack their odds */
async function fillInOdds(wanted) {
  const places = main.querySelectorAll("[data-odds-follow]");
  if (!places.length) return;
  /** @type {string[]} */
  const texts = await (await request(`${address}/odds?revision=${wanted}`)).json();
  if (wanted !== revision()) return;
  places.forEach((place, index) => (place.textContent = texts[index] ?? ""));
  fitQuestion(false);
}

markFighters(JSON.parse(main.dataset.asked ?? "[]"), JSON.parse(main.dataset.roles ?? "{}"));

/**
 * @param {Screen} screen
 * @param {Element | null} [sentFrom] for a command of this tab, what had the focus when it was given
 */
function show(screen, sentFrom) {
  if (screen.map || main.dataset.map) main.dispatchEvent(new CustomEvent("scene", { detail: screen.map }));
  const before = shownQuestion().id;
  /** @type {Lost[]} */
  const lost = [];
  narrate(() => {
    for (const [name, html] of Object.entries(screen.regions)) lost.push(...patchIfChanged(element(`#${name}`, HTMLElement), html));
  });
  markFighters(screen.asked, screen.roles);
  fitQuestion(shownQuestion().id !== before);
  element("#line", HTMLInputElement).placeholder = screen.line_hint;
  element("#forecast", HTMLElement).hidden = !main.querySelector("[data-purpose]"); // The fight is over.
  const question = element("#question", HTMLElement);
  // Not sooner, since scrolling makes the browser lay out the page.
  if (shownQuestion().id !== before && !document.activeElement?.closest("#question form")) requestAnimationFrame(() => (question.scrollTop = 0));
  bringNewsIntoSight(sentFrom !== undefined);
  if (screen.revision !== revision()) element("#forecast", HTMLElement).classList.add("outdated");
  main.dataset.revision = screen.revision;
  clearTimeout(oddsTimer);
  oddsTimer = setTimeout(() => fillInOdds(screen.revision).catch(() => {}), ODDS_DELAY_MS);
  element("#notices", HTMLElement).textContent = (screen.notices ?? []).join(" ");
  for (const listener of listeners) listener(lost.filter(({ field, text }) => text || field !== sentFrom));
}

/**
 * @typedef {object} Steps
 * @property {(accepted: boolean) => void} [settle] called before the reply is shown; see `sending`
 * @property {() => boolean} [again] whether to repeat a command that came too late, now that the reply is shown
 * @property {(result: Result) => unknown} [afterwards] awaited before the next command's turn
 */

/** @type {(commandNow: () => Command | null | Promise<Command | null>, steps: Steps, sentFrom: Element | null) => Promise<Result>} */
async function exchange(commandNow, steps, sentFrom) {
  const command = await commandNow();
  if (!command) return { refused: true };
  try {
    /** @type {Screen} */
    const screen = await (await request(screenAddress(), command)).json();
    steps.settle?.(!screen.refused);
    show(screen, sentFrom);
    if (screen.refused) surprised += 1;
    if (screen.refused && !screen.error && !screen.changed && steps.again?.()) return await exchange(commandNow, steps, sentFrom);
    await steps.afterwards?.(screen);
    return screen;
  } catch (error) {
    steps.settle?.(false);
    surprised += 1;
    return { error: messageOf(error), refused: true };
  }
}

/**
 * @param {() => Command | null | Promise<Command | null>} commandNow called when the command's turn has come
 * @param {Steps} [steps]
 */
export function send(commandNow, steps = {}) {
  const [surprisedBefore, sentFrom] = [surprised, document.activeElement];
  const done = inTurn(() => exchange(commandNow, steps, sentFrom));
  /** @type {Promise<Asked>} */
  const mine = done.then(() => {
    if (coming === mine) coming = null;
    return surprised === surprisedBefore ? shownQuestion() : GONE;
  });
  coming = mine;
  return done;
}

/**
 * Follows what other tabs do, and comes back after a restart of the server.
 * @param {() => Promise<void>} afterNews
 */
export function watch(afterNews) {
  const forecast = element("#forecast", HTMLElement);
  const notices = element("#notices", HTMLElement);
  const phones = element("#open-phones", HTMLElement);
  stayConnected({
    path: `${address}/watch`,
    probed: "/static/shared/icon.svg",
    onLost() {
      if (notices.textContent !== document.body.dataset.offline) notices.textContent = document.body.dataset.offline ?? "";
    },
    onNews(news) {
      main.dispatchEvent(new Event("news"));
      if (phones.textContent !== news.phones) phones.textContent = news.phones;
      const wasShown = news.revision === revision(); // A command under way may yet overtake it.
      inTurn(async () => {
        if (!wasShown && news.revision !== revision()) await catchUp();
        await afterNews();
        if (news.revision !== revision() || news.forecast === null) return;
        patchIfChanged(forecast, news.forecast);
        forecast.classList.remove("outdated");
      }).catch((error) => (notices.textContent = messageOf(error)));
    },
  });
}

async function catchUp() {
  /** @type {Screen} */
  const screen = await (await request(screenAddress())).json();
  if (screen.revision === revision()) return;
  surprised += 1;
  show(screen);
}
