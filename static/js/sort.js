// Sorts a table by the column chosen, using the values behind the printed numbers.
Widgets.each("sort", (root) => {
  const body = Widgets.one(root, "tbody");
  const rows = [...body.querySelectorAll("tr")];
  const headers = [...root.querySelectorAll("th")];
  const spoken = root.appendChild(Widgets.status("spoken"));
  const collator = new Intl.Collator("es");

  headers.forEach((header, column) => {
    const values = new Map(rows.map((row) => [row, parseFloat(row.cells[column].querySelector("data")?.value ?? "")]));
    const words = (/** @type {HTMLTableRowElement} */ row) => row.cells[column].textContent ?? "";
    const button = Widgets.button("", sort, { class: "sorter" });
    button.append(...header.childNodes);
    header.append(button);
    // Scroll the focused button into view, since the fixed first column could cover it.
    button.addEventListener("focus", () => column > 0 && button.scrollIntoView({ block: "nearest", inline: "nearest" }));

    function sort() {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      const sorted = [...rows].sort((a, b) => {
        const [first, second] = [values.get(a) ?? NaN, values.get(b) ?? NaN];
        // Cells with no number go last either way.
        return Number(isNaN(first)) - Number(isNaN(second)) || sign * (isNaN(first) ? collator.compare(words(a), words(b)) : first - second);
      });
      body.append(...sorted);
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      spoken.textContent = `Tabla ordenada por «${button.textContent}», ${sign > 0 ? "de menor a mayor" : "de mayor a menor"}.`;
    }
  });
});
