// A page belongs to the campaign that it first showed, and sends its stamp with every request.
// Fights and entries are numbered within a campaign, so the same id means something else in another.
const OTHER_CAMPAIGN = 4002;
const shown = document.body.dataset.campaign ?? "";
/** @type {HTMLDialogElement | null} */
let notice = null;

// The tab's history remembers it through reloading and the back button.
/** @type {string} */
export const campaign = "anyCampaign" in document.body.dataset ? shown : (history.state?.campaign ?? shown);
history.replaceState({ ...history.state, campaign }, "");
if (campaign !== shown) cover();

export const isCovered = () => notice !== null;

/** Hides the page behind the notice that another campaign is open. */
export function cover() {
  const template = document.querySelector("#other-campaign");
  if (notice || !(template instanceof HTMLTemplateElement)) return;
  notice = document.importNode(template.content, true).querySelector("dialog");
  if (!notice) return;
  document.body.append(notice);
  notice.addEventListener("close", showNotice);
  notice.querySelector("button")?.addEventListener("click", () => {
    location.assign(/^\/(play|screen)\b/.exec(location.pathname)?.[0] ?? "/");
  });
  showNotice();
}

function showNotice() {
  // eslint-disable-next-line no-restricted-properties -- without it, base.css shows the notice
  notice?.showModal?.();
}

/** @param {string} path */
export function openSocket(path) {
  const socket = new WebSocket(`ws://${location.host}${path}?campaign=${campaign}`);
  socket.addEventListener("close", ({ code }) => code === OTHER_CAMPAIGN && cover());
  socket.addEventListener("message", () => {
    // The page's own campaign is open again.
    if (campaign !== shown) location.reload();
    notice?.remove();
    notice = null;
  });
  return socket;
}

/** @param {Event} event */
function stampLink({ target }) {
  const link = target instanceof Element ? target.closest("a") : null;
  if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(location.origin)) return;
  const url = new URL(link.href);
  const staysHere = url.hash && url.pathname === location.pathname && url.search === location.search;
  if (staysHere || url.searchParams.has("key") || ["/", "/campaigns"].includes(url.pathname)) return;
  url.searchParams.set("campaign", campaign);
  link.href = url.href;
}

for (const kind of ["click", "auxclick", "contextmenu"]) addEventListener(kind, stampLink);
