// The dialog that gives a fight its map: a size, or a file.
import { element, messageOf, request } from "../../shared/common.js";
import { MOST_CELLS, rowPitch } from "./picture_alignment.js";

/**
 * Gives the function that opens the dialog.
 * @param {import("../map.js").BattleMap} map
 * @param {(details: object) => Promise<string>} setMap resolves to the refusal, or to ""
 */
export function mapSetup(map, setMap) {
  const dialog = element("#map-setup", HTMLDialogElement);
  const grid = element("#map-grid", HTMLSelectElement);
  const [width, height, metres, file] = ["width", "height", "metres", "file"].map((name) =>
    element(`#map-${name}`, HTMLInputElement),
  );
  const portals = element("#map-portals", HTMLSelectElement);
  const apply = element("#apply-map", HTMLButtonElement);
  const remove = element("#remove-map", HTMLButtonElement);
  const progress = element("#map-progress", HTMLElement);
  const error = element("#map-setup-error", HTMLElement);

  /** @param {string} refusal */
  function finish(refusal) {
    progress.textContent = "";
    error.textContent = refusal;
    if (!refusal) dialog.close();
  }

  /** @param {File} chosen */
  async function upload(chosen) {
    if (chosen.size > Number(file.dataset.mostBytes)) return finish(`${chosen.name}: ${file.dataset.tooLarge}`);
    error.textContent = "";
    progress.textContent = file.dataset.reading ?? "";
    const query = new URLSearchParams({ grid: grid.value, metres: metres.value, open_portals: portals.value });
    await request(`${map.base}/map-file?${query}`, chosen).then(
      async (response) => {
        map.dispatchEvent(new CustomEvent("uploaded", { detail: await response.text() }));
        finish("");
      },
      (failure) => finish(`${chosen.name}: ${messageOf(failure)}`),
    );
  }

  // Rows of hexagons lie closer, so the same ground takes more of them.
  grid.addEventListener("change", () => {
    if (!map.terrain) return;
    const rows = (map.terrain.height * rowPitch(map.terrain.grid)) / rowPitch(grid.value);
    height.valueAsNumber = Math.min(MOST_CELLS, Math.round(rows));
  });
  element("#map-size", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    const size = { grid: grid.value, width: width.valueAsNumber, height: height.valueAsNumber };
    const now = map.terrain;
    const same = now?.grid === size.grid && now.width === size.width && now.height === size.height;
    finish(same ? "" : await setMap(size));
  });
  element("#map-upload", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    file.click();
  });
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    file.value = ""; // so that the same file can be chosen again
    if (chosen) upload(chosen);
  });
  remove.addEventListener("click", async () => finish(await setMap({ grid: "none" })));

  return () => {
    if (map.terrain) {
      grid.value = map.terrain.grid;
      width.valueAsNumber = map.terrain.width;
      height.valueAsNumber = map.terrain.height;
    }
    apply.textContent = (map.terrain ? apply.dataset.resize : apply.dataset.create) ?? "";
    remove.hidden = !map.terrain;
    error.textContent = "";
    dialog.showModal();
  };
}
