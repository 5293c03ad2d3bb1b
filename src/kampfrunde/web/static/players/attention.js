// Draws a waiting player's eye, and their hand, to the phone when their turn has come.

const CALL_MS = [180, 90, 180];
const NUDGE_MS = 40;
const usualTitle = document.title;

/**
 * @param {Element | null} banner that says so, while it is their turn
 * @param {boolean} isNewQuestion
 */
export function signalTurn(banner, isNewQuestion) {
  const wasAsked = document.body.classList.contains("is-asked");
  if (wasAsked !== (banner !== null)) {
    document.body.classList.toggle("is-asked", !wasAsked);
    document.title = banner ? `${banner.textContent} · ${usualTitle}` : usualTitle;
  }
  // Before the first tap, a browser refuses with an error.
  if (banner && isNewQuestion && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(wasAsked ? NUDGE_MS : CALL_MS);
}
