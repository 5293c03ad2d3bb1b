// The bar that shows how far the server's long work has come, and lets the GM stop it.
import { openSocket } from "./campaign_stamp.js";
import { element, messageOf, request } from "./common.js";

const WATCH_AFTER_MS = 500; // Most requests are answered sooner, and need no socket.
const bar = element("#progress", HTMLElement);
const text = element("#progress-text", HTMLElement);
// The name of the jobs that the bar is for: a fight's commands, whoever has sent them, or this page's requests.
const name = bar.dataset.jobs || `page-${Math.random().toString(36).slice(2)}`;
/** @type {WebSocket | null} */
let socket = null;
let unanswered = 0;

/** @param {string} news empty if no long work is under way */
function show(news) {
  // An open dialog would cover the bar and take its taps.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (bar.parentElement !== place) place.append(bar);
  text.textContent = news;
  bar.hidden = !news;
}

export function watchProgress() {
  if (socket) return;
  socket = openSocket(`/jobs/${name}/progress/${bar.dataset.work}`);
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = () => {
    socket = null;
    show("");
  };
}

/**
 * A POST whose job the bar shows. A stop does not hang up, since only the reply says whether it came in time.
 * @param {string} url
 * @param {object} body
 */
export async function requestWithProgress(url, body) {
  const timer = setTimeout(watchProgress, WATCH_AFTER_MS);
  unanswered += 1;
  try {
    return await request(url, body, { headers: { "X-Job": name } });
  } finally {
    clearTimeout(timer);
    unanswered -= 1;
    if (!unanswered) show("");
  }
}

const stop = element("#progress button", HTMLButtonElement);
stop.addEventListener("mousedown", (event) => event.preventDefault()); // A field keeps the focus.
stop.addEventListener("click", () => {
  request(`/jobs/${name}/stop`, {}).catch((error) => (text.textContent = messageOf(error)));
});
