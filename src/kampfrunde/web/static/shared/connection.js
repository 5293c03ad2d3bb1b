// A page's socket to the server, which comes back by itself after an outage.
import { isCovered, openSocket } from "./campaign_stamp.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 1500;
// For a server that answers requests but refuses the socket, as it does for a deleted fight.
const LONGEST_SOCKET_WAIT_MS = 8000;
const PROBE_TIMEOUT_MS = 2000;
const SHUT_OUT = 4001;

/**
 * The status of a plain request, or 0 without an answer.
 * @param {string} address
 */
async function probe(address) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PROBE_TIMEOUT_MS);
  const response = await fetch(address, { cache: "no-store", signal: abort.signal }).catch(() => null);
  clearTimeout(timer);
  return response?.status ?? 0;
}

/** Wherever a failed request or the lost socket has put it. */
function removeOfflineNotices() {
  for (const place of document.querySelectorAll('[role="alert"], [role="status"]')) {
    if (place.textContent === document.body.dataset.offline) place.textContent = "";
  }
}

/**
 * Firefox delays a socket by up to a minute after several have failed. So during an outage only
 * plain requests are tried, and a socket is opened once one of them is answered.
 * @param {object} page
 * @param {string} page.path of the socket
 * @param {string} page.probed a cheap address on the server
 * @param {(news: any) => void} page.onNews
 * @param {() => void} page.onLost
 * @param {() => void} [page.onShutOut] if given, it ends the attempts once the page's key is refused
 * @returns {() => void} replaces the socket, for when it may be dead without saying so
 */
export function stayConnected({ path, probed, onNews, onLost, onShutOut }) {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let attempt = 0;
  let failures = 0;

  /** @param {number} longest */
  function tryLater(longest) {
    onLost();
    timer = setTimeout(renew, Math.min(longest, FIRST_WAIT_MS * 2 ** failures++));
  }

  // While another campaign is open this page's keys are refused, so it keeps trying.
  const givesUp = () => onShutOut !== undefined && !isCovered();

  function open() {
    let opened = false;
    socket = openSocket(path);
    socket.onopen = () => (opened = true);
    socket.onmessage = ({ data }) => {
      failures = 0;
      removeOfflineNotices();
      onNews(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      if (code === SHUT_OUT && givesUp()) onShutOut?.();
      else tryLater(opened || isCovered() ? LONGEST_WAIT_MS : LONGEST_SOCKET_WAIT_MS);
    };
  }

  async function renew() {
    clearTimeout(timer);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    const mine = ++attempt;
    const status = await probe(probed);
    if (mine !== attempt) return;
    if (!status) tryLater(LONGEST_WAIT_MS);
    else if (status === 401 && givesUp()) onShutOut?.();
    else open();
  }

  document.addEventListener("visibilitychange", () => document.hidden || renew());
  for (const kind of ["online", "offline"]) addEventListener(kind, renew);
  open();
  return renew;
}
