// Choosing a node of a lattice shows that piece's moves and the pieces that it includes.
Widgets.each("lattice", (root, /** @type {{pieces: {betza: string, name: string, parts: string, below: string[], marks: string}[]}} */ { pieces }) => {
  const [diagram, picture] = root.querySelectorAll("svg");
  const board = new Board(picture);
  const status = Widgets.status("status");
  const nodes = pieces.map((piece) => Widgets.one(diagram, `[data-node="${piece.betza}"]`));

  /** @param {number} chosen */
  function choose(chosen) {
    const { betza, name, parts, below, marks } = pieces[chosen];
    nodes.forEach((node, index) => {
      node.ariaPressed = String(index === chosen);
      node.classList.toggle("included", index !== chosen && below.includes(pieces[index].betza));
    });
    board.scene.replaceChildren(...board.drawMarks(Board.D4, marks), board.drawPiece(betza, Board.D4));
    board.caption(name, betza, parts);
    Widgets.offerFiles(root, chosen === nodes.length - 1);
    picture.ariaLabel = `${name} en d4; llega a ${Widgets.list(Board.destinations(marks))}.`;
    const included = pieces.filter((piece) => piece.betza !== betza && below.includes(piece.betza)).map((piece) => piece.name.toLowerCase());
    const relation = included.length > 6 ? `Incluye otras ${included.length} piezas` : `Incluye los movimientos de ${Widgets.list(included)}`;
    status.textContent = `${name}: ${Widgets.counted(Board.destinations(marks).length, "casilla")} desde d4. ${included.length ? relation : "No incluye ninguna otra"}.`;
  }

  // A tap on a piece's name, or just beside it, chooses it too.
  diagram.addEventListener("click", ({ target, clientX, clientY }) => {
    const reach = nodes.map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return node === target ? 0 : Math.hypot(clientX - x - width / 2, clientY - y - height / 2) / width;
    });
    if (Math.min(...reach) < 1) choose(reach.indexOf(Math.min(...reach)));
  });
  diagram.role = "group";
  nodes.forEach((node, index) => {
    Widgets.set(node, { role: "button", tabindex: 0, "aria-label": pieces[index].name });
    node.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(index);
    });
  });
  Widgets.one(root, ".legend").before(status);
  Widgets.one(root, ".legend").append(Widgets.html("li", {}, Widgets.html("span", { class: "included-swatch" }), "sombreada: la incluye la pieza elegida"));
  choose(nodes.length - 1);
  status.prepend("Elige una pieza del retículo. ");
});
