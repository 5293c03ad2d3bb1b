// Says on the next page what was done on this one.

/** @param {string} text */
export function tellOnNextPage(text) {
  sessionStorage.told = text;
}

const place = document.querySelector("#told");
if (place && sessionStorage.told) place.append(sessionStorage.told);
sessionStorage.removeItem("told");
