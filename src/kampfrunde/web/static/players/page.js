// A player's phone and the shared screen: the server pushes whatever has changed for this viewer.
import { isCovered, openSocket } from "../shared/campaign_stamp.js";
import { commandOf, element, messageOf, request } from "../shared/common.js";
import { BattleMap } from "../battlemap/map.js";
import { narrate } from "../shared/screen_reader.js";

const main = element("main", HTMLElement);
const base = main.dataset.base ?? "";
const refusal = element("#refusal", HTMLElement);
const notices = element("#notices", HTMLElement);
const SHUT_OUT = 4001;
const RETRY_MS = 1000;
// A phone that has slept may hold a socket that is dead without saying so.
const PATIENCE_MS = 2000;

/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let underWay = "";
// The focus brings up the keyboard, which only those want who typed their last roll.
let typesDice = false;
/** @type {Map<string, string>} */
const shown = new Map();
const board = element("#board", HTMLElement);
const battleMap = new BattleMap(board, { base, send: base === "/play" ? (command) => post("command", command) : undefined });

/** @param {Record<string, any>} changes */
function show({ map, ...regions }) {
  for (const [name, html] of Object.entries(regions)) {
    if (shown.get(name) === html) continue; // After reconnecting, what was typed is still there.
    shown.set(name, html);
    element(`#${name}`, HTMLElement).innerHTML = html;
    if (name === "ask") presentQuestion();
  }
  if (map === undefined) return;
  board.hidden = map === null;
  battleMap.show(map);
}

function presentQuestion() {
  refusal.textContent = "";
  if (!main.querySelector("[data-purpose]")) return;
  scrollTo(0, 0);
  if (typesDice) main.querySelector("form.typed")?.querySelector("input")?.focus();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

function connect() {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = openSocket(`${base}/watch`);
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    notices.textContent = "";
    main.classList.remove("outdated");
    narrate(() => show(JSON.parse(data)));
  };
  socket.onclose = async ({ code }) => {
    main.classList.add("outdated");
    notices.textContent = main.dataset.reconnecting ?? "";
    const closed = socket;
    const shutOut = code === SHUT_OUT || (await fetch(base).catch(() => null))?.status === 401;
    if (closed !== socket) return;
    // While another campaign is open this page's keys are refused, so it keeps trying.
    if (shutOut && !isCovered()) notices.textContent = main.dataset.shutOut ?? "";
    else timer = setTimeout(connect, RETRY_MS);
  };
}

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
    refusal.textContent = messageOf(error);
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
  post("command", commandOf(event.target, event.submitter));
});

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", connect);
connect();
