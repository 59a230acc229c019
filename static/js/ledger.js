// The page of numbers: a filter over its rows, and the row that a link leads to, unfolded.
Widgets.each("ledger", (root) => {
  /** When more rows than this match, their sections stay folded. */
  const MAX_UNFOLDED = 60;
  const rows = [...root.querySelectorAll("li")];
  if (!rows.length) return;

  /**
   * Strips accents and case from a text, runs a number's groups of digits together, and gives it a decimal comma.
   * @param {string} text
   */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}|(?<=[1-9]\d*)[\s.](?=\d{3}(?!\d))/gu, "").replace(/(?<=\d)\.(?=\d)/g, ",").toLowerCase();
  /** @param {Element} row */
  const wordsOf = (row) => plain([...row.querySelectorAll(":scope > :not(details), code")].map((part) => part.textContent).join(" | "));
  const words = rows.map(wordsOf);

  const field = Widgets.html("input", { type: "search", autocomplete: "off", placeholder: "Un número, una palabra, «sin comprobar»…" });
  const status = Widgets.status("status");
  root.prepend(Widgets.html("label", { class: "filter" }, "Filtrar", field), status);

  function filter() {
    const wanted = plain(field.value.trim());
    const parts = wanted.split(/\s+/);
    rows.forEach((row, index) => (row.hidden = !parts.every((part) => words[index].includes(part))));
    const found = rows.filter((row) => !row.hidden).length;
    for (const group of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("section, section > details"))) {
      group.hidden = !group.querySelector("li:not([hidden])");
      if (group instanceof HTMLDetailsElement) group.open = wanted !== "" && found <= MAX_UNFOLDED;
    }
    status.textContent = wanted ? (["Ninguna fila.", "Una fila."][found] ?? `${found} filas.`) : "";
  }

  function unfoldTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (!target || !root.contains(target)) return;
    if (target.closest("[hidden]")) {
      field.value = "";
      filter();
    }
    if (target.localName !== "li") return target.scrollIntoView();
    for (const details of [target.closest("details"), target.querySelector("details")]) details?.setAttribute("open", "");
    target.scrollIntoView({ block: "center" });
  }

  field.addEventListener("input", filter);
  addEventListener("hashchange", unfoldTarget);
  const folds = [...root.querySelectorAll("details")];
  const left = Widgets.remember(root, () => ({ wanted: field.value, unfolded: folds.flatMap((fold, index) => (fold.open ? [index] : [])) }));
  if (left) {
    field.value = left.wanted;
    filter();
    const unfolded = new Set(left.unfolded);
    folds.forEach((fold, index) => (fold.open = unfolded.has(index)));
  } else {
    unfoldTarget();
  }
});
