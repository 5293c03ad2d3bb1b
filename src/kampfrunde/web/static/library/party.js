// The party's page.
import { commandOf, element, messageOf, request } from "../shared/common.js";
import { system } from "../shared/between_fights.js";
import { sending } from "../shared/fields.js";
import { lostNotice, patch } from "../shared/patch.js";

const members = element("#members", HTMLElement);
let busy = false;
/** @type {Record<string, any>} the span of time that someone would not get through standing */
let deadly = {};

/**
 * @param {Record<string, any>} command
 * @param {Element} source
 */
async function act(command, source) {
  if (busy) return;
  busy = true;
  const { revision } = element("[data-revision]", HTMLElement).dataset;
  const settle = sending(source);
  try {
    const reply = await (await request(`/party/${system}`, { ...command, revision })).json();
    settle(true);
    const lost = patch(members, reply.members);
    element("#told", HTMLElement).textContent = `${reply.told} ${lostNotice(lost)}`.trim();
  } catch (error) {
    settle(false);
    const place = source.closest("section")?.querySelector("p.error");
    if (place) place.textContent = messageOf(error);
    const isDeadly = error instanceof Error && (error.cause === "would_die" || error.cause === "would_fall");
    deadly = { ...command, details: { ...command.details, deadly: true } };
    members.querySelector("#deadly")?.toggleAttribute("hidden", !isDeadly);
  } finally {
    busy = false;
  }
}

/** @param {HTMLElement} button */
async function discard(button) {
  try {
    await request(`/library/${system}/deleted`, { item: Number(button.dataset.discard), deleted: true });
    location.reload();
  } catch (error) {
    element("#told", HTMLElement).textContent = messageOf(error);
  }
}

members.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button || detail > 1) return;
  if (button.dataset.discard) discard(button);
  else if (button.id === "deadly") act(deadly, button);
  else if (button.dataset.command) act(JSON.parse(button.dataset.command), button);
});

members.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement) act(commandOf(event.target, null), event.target);
});
