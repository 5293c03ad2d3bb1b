// Shows how far a long command has come, whoever has sent it, and lets the GM stop it.
import { openSocket } from "../shared/campaign_stamp.js";
import { element, messageOf, request } from "../shared/common.js";
import { address } from "./screen.js";

const bar = element("#progress", HTMLElement);
const text = element("#progress-text", HTMLElement);

/** @param {string} news empty if no long command is under way */
function show(news) {
  // An open dialog would cover the bar and take its taps.
  const place = document.querySelector("dialog[open]") ?? document.body;
  if (bar.parentElement !== place) place.append(bar);
  text.textContent = news;
  bar.hidden = !news;
}

const stop = element("#progress button", HTMLButtonElement);
stop.addEventListener("mousedown", (event) => event.preventDefault()); // The line keeps the focus.
stop.addEventListener("click", () => {
  request(`${address}/stop`, {}).catch((error) => (text.textContent = messageOf(error)));
});

/** @type {WebSocket | null} */
let socket = null;

function connect() {
  if (socket) return;
  socket = openSocket(`${address}/progress`);
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = () => {
    socket = null;
    show("");
  };
}

connect();
// The screen finds its way back after an outage. A socket that is tried sooner would make Firefox delay the next.
element("main", HTMLElement).addEventListener("news", connect);
