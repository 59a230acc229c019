// Choosing a cell of the grid of vectors shows its orbit and the pieces that use it, and a piece can be laid
// over it.
/** @typedef {{at: number[], family: string, orbit: number, pieces: number[]}} GridCell */
Widgets.each("grid", (root, /** @type {{reach: number, cells: GridCell[], names: string[]}} */ { reach, cells, names }) => {
  const picture = Widgets.one(root, "svg");
  const area = Widgets.one(picture, ".cells");
  const side = 2 * reach + 1;
  const [left, cell] = [Number(area.getAttribute("x")), Number(area.getAttribute("width")) / side];
  const highlights = Widgets.svg("g", { class: "orbit" });
  const outlines = Widgets.svg("g", { class: "outlines" });
  const overlay = Widgets.svg("g", { class: "overlay" });
  const status = Widgets.status("status", "Elige una celda para ver su vector y su órbita.");
  /** @type {[number, number]} */
  let chosen = [reach, reach];

  /** @type {(column: number, row: number) => number[]} */
  const vectorAt = (column, row) => [column - reach, reach - row];
  /** @param {GridCell} cell */
  const boxOf = ({ at }) => ({ x: left + (at[0] + reach) * cell, y: (reach - at[1]) * cell, width: cell, height: cell });

  /** @type {(column: number, row: number) => void} */
  function choose(column, row) {
    chosen = [column, row];
    const found = cells.find(({ at }) => String(at) === String(vectorAt(column, row)));
    const orbit = cells.filter((other) => other.orbit === found?.orbit);
    highlights.replaceChildren(...orbit.map((member) => Widgets.svg("rect", { ...boxOf(member), rx: 4, class: "f-paper" })));
    outlines.replaceChildren(...orbit.map((member) => Widgets.svg("rect", { ...boxOf(member), rx: 4, fill: "none", class: "s-text", "stroke-width": member === found ? 2.5 : 1.2 })));
    if (!found) {
      status.textContent = "(0, 0) es el vector nulo: quedarse quieto no es una jugada.";
      return;
    }
    const users = found.pieces.length ? `Lo usan: ${Widgets.list(found.pieces.map((piece) => names[piece]))}.` : "No lo usa ninguna pieza del atlas.";
    const members = orbit.map(({ at }) => Widgets.vector(at).replace(" ", "\u00a0")).join(" ");
    status.replaceChildren(
      Widgets.html("b", {}, Widgets.vector(found.at)),
      `, de la familia ${found.family}. Su órbita tiene ${orbit.length} vectores: ${members}. ${names.length ? users : ""}`,
    );
  }

  /** @param {number} piece The index of the piece to lay over the grid, or -1 for none. */
  function lay(piece) {
    const unused = piece < 0 ? [] : cells.filter(({ pieces }) => !pieces.includes(piece));
    highlights.replaceChildren();
    outlines.replaceChildren();
    Widgets.offerFiles(root, piece < 0);
    overlay.replaceChildren(...unused.map((other) => Widgets.svg("rect", { ...boxOf(other), class: "f-card", opacity: 0.85 })));
    status.textContent = piece < 0 ? "Elige una celda para ver su vector y su órbita." : `${names[piece]}: usa ${cells.length - unused.length} de los ${cells.length} vectores.`;
  }

  area.after(highlights);
  picture.append(overlay, outlines);
  Widgets.playable(picture, { side, cell, left, label: `${picture.ariaLabel}`, start: () => chosen, name: (column, row) => Widgets.vector(vectorAt(column, row)), choose });
  root.append(status);
  if (names.length) root.append(Widgets.controls(Widgets.select("Pieza", ["Ninguna", ...names], (index) => lay(index - 1)).label));
});
