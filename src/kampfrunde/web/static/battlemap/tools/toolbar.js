// The GM's bar of drawing tools.
import { element, messageOf, request } from "../../shared/common.js";
import { cellsFor, measurer, mover, scale } from "./picture_alignment.js";
import { wallDrawer, eraser, painter } from "./brushes.js";
import { fogBrush, offerRoomsBehindDoors } from "./fog.js";
import { mapSetup } from "./setup_dialog.js";
import { toolOf } from "./strokes.js";

const TOLD_MS = 6000;

/**
 * @param {import("../map.js").BattleMap} map
 * @param {(command: object) => Promise<{error?: string | null}>} send
 */
export function attachTools(map, send) {
  const tools = element("#map-tools", HTMLElement);
  const buttons = [...tools.querySelectorAll("button")].filter((button) => button.dataset.tool);
  const error = element("#drawing-error", HTMLElement);
  const span = element("#picture-span", HTMLInputElement);
  const width = element("#picture-width", HTMLInputElement);
  let chosen = "";

  /** @type {(verb: string, details: object) => Promise<string>} */
  const override = async (verb, details) => (await send({ do: "override", verb, details })).error ?? "";
  /** @type {import("./strokes.js").Edit} */
  const edit = async (verb, details) => showRefusal(await override(verb, details));
  const openSetup = mapSetup(map, (details) => override("map", details));

  /** @type {Record<string, import("./strokes.js").Brush>} */
  const brushes = {
    cover: painter(map, "cover", edit),
    obstacles: painter(map, "obstacles", edit),
    chasm: painter(map, "chasm", edit),
    danger: painter(map, "danger", edit),
    wall: wallDrawer(map, "wall", edit),
    door: wallDrawer(map, "door", edit),
    window: wallDrawer(map, "window", edit),
    erase: eraser(map, edit),
    fog: fogBrush(map, "fog", edit),
    uncover: fogBrush(map, "uncover", edit),
    picture: mover(map, edit),
    // Once only: a second drag is nearly always meant to move the picture.
    measure: measurer(map, () => span.valueAsNumber, (verb, details) => (choose("picture"), edit(verb, details))),
  };
  const aligning = () => chosen === "picture" || chosen === "measure";

  /** @param {string} name empty to put the tool away */
  function choose(name) {
    chosen = name;
    map.setTool(name ? toolOf(map, name, brushes[name]) : null);
    const pressed = name === "uncover" ? ["fog", name] : [name];
    for (const button of buttons) button.setAttribute("aria-pressed", String(pressed.includes(button.dataset.tool ?? "")));
    const hint = buttons.find((button) => button.dataset.tool === name)?.dataset.hint;
    element("#drawing-hint", HTMLElement).textContent = hint ?? "";
    element("#picture-bar", HTMLElement).hidden = !aligning();
    element("#fog-bar", HTMLElement).hidden = name !== "fog" && name !== "uncover";
    element("#span-label", HTMLElement).hidden = name !== "measure";
    showRefusal("");
  }

  /** @param {string} refusal */
  function showRefusal(refusal) {
    element("#drawing-notes", HTMLElement).classList.toggle("filled", Boolean(chosen || refusal));
    return (error.textContent = refusal);
  }

  function follow() {
    const picture = map.terrain?.picture;
    element("#add-map", HTMLElement).hidden = Boolean(map.terrain);
    element("#drawing-bar", HTMLElement).hidden = !map.terrain;
    if (picture && document.activeElement !== width) width.valueAsNumber = Number(picture.width.toFixed(2));
    if (chosen && (!map.terrain || (aligning() && !picture))) choose("");
  }

  /** @type {(selector: string, action: () => unknown) => void} */
  const onClick = (selector, action) => element(selector, HTMLElement).addEventListener("click", action);
  for (const button of buttons) {
    const name = button.dataset.tool ?? "";
    button.addEventListener("click", () => {
      if (name === "picture" && !map.terrain?.picture) openSetup();
      else if (name === "fog" && chosen === "uncover") choose("");
      else choose(name !== chosen ? name : name === "measure" ? "picture" : name === "uncover" ? "fog" : "");
    });
  }
  onClick("#add-map", openSetup);
  onClick("#open-map-setup", openSetup);
  onClick("#cover-all", () => (choose("uncover"), edit("fog", { all: true })));
  onClick("#uncover-all", () => edit("uncover", { all: true }));
  offerRoomsBehindDoors(map, edit);
  onClick("#remove-picture", () => edit("map", { picture: "none" }));
  onClick("#fit-map", () => map.terrain?.picture && edit("map", cellsFor(map.terrain.grid, map.terrain.picture)));
  document.querySelector("#keep-map")?.addEventListener("click", async (event) => {
    if (event instanceof MouseEvent && event.detail > 1) return;
    choose("");
    try {
      element("#drawing-hint", HTMLElement).textContent = await (await request(`${map.base}/scene`, {})).json();
      element("#drawing-notes", HTMLElement).classList.add("filled");
      setTimeout(() => chosen || choose(""), TOLD_MS);
    } catch (failure) {
      showRefusal(messageOf(failure));
    }
  });
  width.addEventListener("change", () => {
    const picture = map.terrain?.picture;
    if (picture && width.value && width.reportValidity()) scale(map, width.valueAsNumber / picture.width, {}, edit);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && chosen && !document.querySelector("dialog[open]")) choose("");
  });
  map.addEventListener("change", follow);
  follow();
  const warn = () => (element("#cut-off", HTMLElement).hidden = !map.scene?.cut_off);
  map.addEventListener("scene", warn);
  warn();
}
