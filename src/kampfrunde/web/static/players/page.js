// A player's phone: the server pushes whatever has changed for this viewer.
import { commandOf, element, messageOf, request } from "../shared/common.js";
import { stayConnected } from "../shared/connection.js";
import { sending } from "../shared/fields.js";
import { lostNotice, patchIfChanged } from "../shared/patch.js";
import { BattleMap } from "../battlemap/map.js";
import { narrate } from "../shared/screen_reader.js";
import { markTargets } from "../shared/targets.js";
import { signalTurn } from "./attention.js";
import "./number_pad.js";

const main = element("main", HTMLElement);
// The usual advice is to start the server again, which a player cannot do.
const offline = (document.body.dataset.offline = main.dataset.reconnecting ?? "");
const base = main.dataset.base ?? "";
const refusal = element("#refusal", HTMLElement);
const notices = element("#notices", HTMLElement);
// A phone that has slept may hold a socket that is dead without saying so.
const PATIENCE_MS = 2000;

let timer = 0;
let underWay = "";
// The field takes the focus only for those who typed their last roll.
let typesDice = false;
/** @type {import("../battlemap/map.js").Figure[]} */
let figures = [];
const board = element("#board", HTMLElement);
const battleMap = new BattleMap(board, { base, byThumb: true, send: (command) => post("command", command) });

const shownQuestion = () => main.querySelector("#ask h2[data-question]")?.getAttribute("data-question");

/** @param {Record<string, any>} changes */
function show({ map, review, ...regions }) {
  if (review) return location.replace(`${base}/review`);
  const before = shownQuestion();
  /** @type {import("../shared/patch.js").Lost[]} */
  const lost = [];
  narrate(() => {
    for (const [name, html] of Object.entries(regions)) lost.push(...patchIfChanged(element(`#${name}`, HTMLElement), html));
  });
  fitLayout();
  markTargets();
  signalTurn(main.querySelector(".your-turn"), shownQuestion() !== before);
  if (shownQuestion() !== before) presentQuestion(lost);
  if (map === undefined) return;
  board.hidden = map === null;
  document.body.classList.toggle("has-map", map !== null);
  if (map) figures = map.figures ?? figures.map((each, place) => map.changed[place] ?? each);
  battleMap.show(map && { ...map, figures });
}

/** Tells the styles what is shown, since older browsers lack the selector that would find it. */
function fitLayout() {
  /** @param {string} selector */
  const shows = (selector) => main.querySelector(selector) !== null;
  document.body.classList.toggle("is-waiting", shows(".waiting-for"));
  document.body.classList.toggle("has-no-fight", shows(".no-fight"));
  element("#rough", HTMLElement).classList.toggle("continues-party", shows("#detailed > .side-0:last-child"));
}

/** @param {import("../shared/patch.js").Lost[]} lost */
function presentQuestion(lost) {
  refusal.textContent = lostNotice(lost);
  if (!shownQuestion()) return;
  scrollTo(0, 0);
  // If the GM has answered for the player, their next keys are still meant for the last question.
  if (typesDice && !lost.length) main.querySelector("form.typed")?.querySelector("input")?.focus();
}

/** @param {string} notice */
function showOutdated(notice) {
  main.classList.add("outdated");
  if (notices.textContent !== notice) notices.textContent = notice;
}

const connect = stayConnected({
  path: `${base}/watch`,
  probed: base,
  onNews(changes) {
    clearTimeout(timer);
    notices.textContent = "";
    main.classList.remove("outdated");
    show(changes);
  },
  onLost: () => showOutdated(offline),
  onShutOut: () => showOutdated(main.dataset.shutOut ?? ""),
});

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<{error?: string}>}
 */
async function post(route, body) {
  if (underWay === JSON.stringify(body)) return {};
  underWay = JSON.stringify(body);
  refusal.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(connect, PATIENCE_MS);
  try {
    await request(`${base}/${route}`, body);
    return {};
  } catch (error) {
    if (messageOf(error) !== notices.textContent) refusal.textContent = messageOf(error);
    return { error: messageOf(error) };
  } finally {
    underWay = "";
  }
}

document.addEventListener("click", async ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  // A double tap's second half would hit the next question.
  if (!button || detail > 1) return;
  if (button.id === "suggestion" && main.querySelector("[data-roll]")) typesDice = false;
  if (button.dataset.command) post("command", JSON.parse(button.dataset.command));
  if (button.dataset.seat === undefined) return;
  const { error } = await post("seat", { character: button.dataset.seat || null });
  if (!error) connect(); // The socket must bring the new cookie.
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!(event.target instanceof HTMLFormElement)) return;
  typesDice ||= event.target.matches(".typed");
  const settle = sending(event.target);
  post("command", commandOf(event.target, event.submitter)).then(({ error }) => error && settle(false));
});
