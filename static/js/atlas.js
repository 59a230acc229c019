// Opens a miniature on the large board, moves the piece there and shows its mobility.
/** @typedef {{name: string, betza: string, hurdles: string, marks: string[], mobility: number[]}} AtlasPiece */
Widgets.each("atlas", (root, /** @type {{pieces: AtlasPiece[], shown: number}} */ { pieces, shown }) => {
  const [stage, ...rows] = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".row"));
  const miniatures = rows.flatMap((row) => [...row.querySelectorAll(".panel")]);
  const board = new Board(Widgets.one(stage, "svg"));
  const status = Widgets.status("status", "Elige una miniatura, y después una casilla para mover la pieza.");
  const legend = Widgets.one(root, ".legend");
  const heatLegend = Widgets.html("ul", { class: "legend", hidden: "" });
  const traditions = rows.map((row) => row.querySelector(".row-heading")?.textContent ?? "Otras");
  const built = shown;
  let square = Board.D4;
  let showsHeat = false;
  /** The tradition that the filter shows, counted from 1; 0 shows them all. */
  let tradition = 0;

  const hurdles = () => [...pieces[shown].hurdles].map(Board.squareOf);

  /** @param {number[]} mobility */
  function heatMap(mobility) {
    const [least, most] = [Math.min(...mobility), Math.max(...mobility)];
    const scale = most > least ? [Widgets.html("span", { class: "heat-scale" }), `${most}`] : [];
    heatLegend.replaceChildren(Widgets.html("li", {}, `Jugadas con el tablero vacío: ${least}`, ...scale));
    return mobility.flatMap((moves, at) => {
      const [x, y] = Board.centre(at);
      const share = most > least ? (moves - least) / (most - least) : Math.sign(most);
      return [Board.tint(at, "paper", 0.8), Board.tint(at, "accent", 0.45 * share), Widgets.text(x, y, moves, { class: "f-text heat", "font-size": 17, "font-weight": 600 })];
    });
  }

  function draw() {
    const { name, betza, marks, mobility } = pieces[shown];
    const look = Widgets.one(miniatures[shown], ".scene > [data-piece]:last-child");
    const scene = showsHeat ? [...heatMap(mobility), Widgets.set(Board.tint(square, "none", 1), { class: "chosen-square" })] : [...board.drawMarks(square, marks[square]), ...hurdles().map((at) => board.drawPiece("P", at)), board.drawPiece(look, square)];
    board.scene.replaceChildren(...scene);
    board.caption(name, betza, miniatures[shown].querySelector(".panel-note")?.textContent ?? "");
    [legend.hidden, heatLegend.hidden] = [showsHeat, !showsHeat];
    rows.forEach((row, index) => (row.hidden = tradition > 0 && index !== tradition - 1));
    filter.menu.selectedIndex = tradition;
    Widgets.offerFiles(root, shown === built && square === Board.D4 && !showsHeat && tradition === 0);
    choices.forEach((choice, index) => (choice.ariaPressed = String(index === shown)));
    const count = showsHeat ? mobility[square] : Board.destinations(marks[square]).length;
    status.textContent = `${name} en ${Board.nameOf(square)}: ${Widgets.counted(count, "jugada")}${showsHeat ? " con el tablero vacío" : " sin capturar"}.`;
    if (!showsHeat) status.append(Widgets.html("span", { class: "spoken" }, ` ${Widgets.list(Board.destinations(marks[square]))}`));
  }

  const choices = miniatures.map((miniature, index) => {
    const title = Widgets.one(miniature, ".panel-title");
    const choice = Widgets.button("", () => {
      [shown, square] = [index, Board.D4];
      draw();
      board.picture.scrollIntoView({ block: "nearest", behavior: Widgets.duration(1) ? "smooth" : "instant" });
    }, { class: "choice", "aria-pressed": index === shown });
    choice.append(...title.childNodes);
    return title.appendChild(choice);
  });

  /** @param {number} chosen */
  function moveTo(chosen) {
    if (!showsHeat && hurdles().includes(chosen)) {
      status.textContent = `En ${Board.nameOf(chosen)} ya hay un peón.`;
      return;
    }
    square = chosen;
    draw();
  }

  board.onChoice("Tablero del atlas.", () => square, moveTo);
  board.onDrag(() => square, moveTo);
  const heat = Widgets.toggle("Mapa de movilidad", false, (isOn) => {
    showsHeat = isOn;
    if (hurdles().includes(square)) square = Board.D4;
    draw();
  });
  const filter = Widgets.select("Tradición", ["Todas", ...traditions], (chosen) => {
    const before = filter.menu.getBoundingClientRect().top;
    tradition = chosen;
    const offered = miniatures.filter((miniature) => tradition === 0 || rows[tradition - 1].contains(miniature));
    if (!offered.includes(miniatures[shown])) [shown, square] = [miniatures.indexOf(offered[0]), Board.D4];
    draw();
    shelf.scrollLeft = 0;
    // The figure has just changed its height, and the menu must stay under the reader's hand.
    if (filter.menu.getBoundingClientRect().top < 0) root.scrollIntoView();
    scrollBy(0, filter.menu.getBoundingClientRect().top - before);
    status.prepend(`${Widgets.counted(offered.length, "pieza")}. `);
  });
  const shelf = Widgets.html("div", { class: "shelf" }, ...rows);
  stage.append(status, legend, heatLegend, Widgets.controls(heat, filter.label));
  stage.after(shelf);
});
