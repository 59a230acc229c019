// Sorts a table by the column chosen, using the values behind the printed numbers.
Widgets.each("sort", (root) => {
  const body = Widgets.one(root, "tbody");
  const rows = [...body.querySelectorAll("tr")];
  const headers = [...root.querySelectorAll("th")];
  const spoken = root.appendChild(Widgets.status("spoken"));
  const collator = new Intl.Collator("es");
  /** @type {{column: number, sign: number} | undefined} */
  let order;

  /** @type {(column: number, sign: number) => void} */
  function sort(column, sign) {
    order = { column, sign };
    const values = new Map(rows.map((row) => [row, parseFloat(row.cells[column].querySelector("data")?.value ?? "")]));
    const words = (/** @type {HTMLTableRowElement} */ row) => row.cells[column].textContent ?? "";
    const sorted = [...rows].sort((a, b) => {
      const [first, second] = [values.get(a) ?? NaN, values.get(b) ?? NaN];
      // Cells with no number go last either way.
      return Number(isNaN(first)) - Number(isNaN(second)) || sign * (isNaN(first) ? collator.compare(words(a), words(b)) : first - second);
    });
    body.append(...sorted);
    for (const other of headers) other.ariaSort = null;
    headers[column].ariaSort = sign > 0 ? "ascending" : "descending";
    spoken.textContent = `Tabla ordenada por «${headers[column].textContent}», ${sign > 0 ? "de menor a mayor" : "de mayor a menor"}.`;
  }

  headers.forEach((header, column) => {
    const button = Widgets.button("", () => sort(column, header.ariaSort === "ascending" ? -1 : 1), { class: "sorter" });
    button.append(...header.childNodes);
    header.append(button);
    // Scroll the focused button into view, since the fixed first column could cover it.
    button.addEventListener("focus", () => column > 0 && button.scrollIntoView({ block: "nearest", inline: "nearest" }));
  });

  const left = Widgets.remember(root, () => order);
  if (left && left.column < headers.length) sort(left.column, left.sign);
});
