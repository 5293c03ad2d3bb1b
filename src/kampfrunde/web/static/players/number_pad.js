// The keys under a roll's field. The phone's own keyboard would cover the question.

document.addEventListener("click", ({ target }) => {
  const key = target instanceof Element ? target.closest("[data-types]") : null;
  const field = key?.closest("form")?.querySelector("input");
  if (!key || !field) return;
  const typed = key.getAttribute("data-types");
  field.value = typed ? field.value + typed : field.value.slice(0, -1);
});
