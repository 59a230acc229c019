// Steps through a longest mate, or plays White from the solved table while the reader defends.
/** @typedef {number[]} Men The squares of the white king, the piece and the black king. */
/** @typedef {{betza: string, name: string, look: string, line: Men[], rays: number[][], table: number | null}} MatingPiece */
/** @typedef {{homes: number[], moves: string}} SolvedEnding */
Widgets.each("ending", (root, /** @type {{pieces: MatingPiece[]}} */ { pieces }) => {
  const loaded = (/** @type {{solvedEndings?: Record<string, SolvedEnding>}} */ (/** @type {unknown} */ (window)).solvedEndings ??= {});
  const [live, final] = root.querySelectorAll(".panel");
  const board = new Board(Widgets.one(live, "svg"));
  const status = Widgets.status("status");
  const notice = Widgets.html("p", { class: "panel-note notice", role: "status" });
  const disjunction = new Intl.ListFormat("es", { type: "disjunction" });
  const defensible = pieces.filter(({ table }) => table !== null).map(({ name }) => name);
  let piece = pieces[0];
  /** @type {Men[]} The game's positions. White is to move in the even ones. */
  let game = piece.line;
  let shown = 0;
  let isDefending = false;
  let isLoading = false;

  /** @type {(a: number, b: number) => boolean} */
  const touches = (a, b) => Math.abs((a % 8) - (b % 8)) <= 1 && Math.abs((a >> 3) - (b >> 3)) <= 1;
  /** @type {(square: number) => number[]} */
  const around = (square) => [...Array(64).keys()].filter((other) => other !== square && touches(square, other));

  /**
   * The squares that the piece attacks.
   * Only the white king blocks it, since the black one cannot hide behind itself.
   * @type {(men: Men) => number[]}
   */
  function attacks([king, from]) {
    return piece.rays.flatMap(([dx, dy, range]) => {
      const squares = [];
      for (let x = (from % 8) + dx, y = (from >> 3) + dy; squares.length < range && Math.min(x, y) >= 0 && Math.max(x, y) < 8 && y * 8 + x !== king; x += dx, y += dy) {
        squares.push(y * 8 + x);
      }
      return squares;
    });
  }

  /** @type {(men: Men) => number[]} */
  const escapes = (men) => around(men[2]).filter((to) => !touches(to, men[0]) && !attacks(men).includes(to));

  /**
   * The moves to mate, with White to move.
   * The table holds one eighth of the board, so the position is folded into it.
   * @type {(men: Men) => number}
   */
  function mateIn(men) {
    const { homes, moves } = loaded[piece.betza];
    const images = [0, 7, 56, 63].flatMap((mirror) => [men.map((at) => at ^ mirror), men.map((at) => (((at ^ mirror) % 8) << 3) | ((at ^ mirror) >> 3))]);
    const [king, white, black] = images.find(([at]) => homes.includes(at)) ?? men;
    return moves.charCodeAt((homes.indexOf(king) * 64 + white) * 64 + black) - "0".charCodeAt(0) || Infinity;
  }

  /** @type {(men: Men) => number} The moves that White still needs, with Black to move. */
  function resistance(men) {
    const replies = escapes(men).map((to) => mateIn([men[0], men[1], to]));
    return replies.length ? Math.max(...replies) : attacks(men).includes(men[2]) ? 0 : Infinity;
  }

  /** @type {(men: Men) => Men} */
  function bestMove([king, white, black]) {
    const steps = around(king).filter((to) => to !== white && !touches(to, black)).map((to) => [to, white, black]);
    const options = [...steps, ...attacks([king, white]).map((to) => [king, to, black])];
    return options.reduce((best, option) => (resistance(option) < resistance(best) ? option : best));
  }

  /** @param {string} [remark] */
  function draw(remark = "") {
    const men = game[shown];
    const moved = men.findIndex((square, index) => shown > 0 && square !== game[shown - 1][index]);
    const left = isDefending ? resistance(men) : Math.floor((game.length - shown) / 2);
    const options = isDefending ? escapes(men) : [];
    board.scene.replaceChildren(
      ...(moved < 0 ? [] : [Board.tint(game[shown - 1][moved], "accent", 0.14), Board.tint(men[moved], "accent", 0.3)]),
      ...(shown % 2 && attacks(men).includes(men[2]) ? [Board.tint(men[2], "alert", 0.45)] : []),
      ...options.map((to) => Widgets.svg("circle", { cx: Board.centre(to)[0], cy: Board.centre(to)[1], r: 7, class: "f-accent escape", "data-square": Board.nameOf(to) })),
      ...["K", piece.look, "k"].map((look, index) => board.drawPiece(look, men[index])),
    );
    Widgets.one(live, ".panel-title").textContent = `${piece.name}: ${left ? `mate en ${left}` : "jaque mate"}`;
    Widgets.one(live, ".panel-note").textContent = left ? `Juegan las ${shown % 2 ? "negras" : "blancas"}.` : "El rey negro no tiene salida.";
    const names = ["Rey blanco", piece.betza === "K" ? "Pieza con paso de rey" : piece.name, "Rey negro"];
    const last = moved < 0 ? `${Widgets.list(men.map((at, index) => `${index ? names[index].toLowerCase() : names[index]} en ${Board.nameOf(at)}`))}.` : `${names[moved]} a ${Board.nameOf(men[moved])}.`;
    const verdict = game.length === piece.line.length ? "has resistido todo lo posible" : `con la mejor defensa eran ${piece.line.length / 2}`;
    const ending = isDefending ? `Jaque mate en ${game.length / 2}; ${verdict}.` : "Jaque mate.";
    status.textContent = `${isLoading ? "Cargando la tabla del final…" : left ? remark : ""} ${last} ${left ? `Mate en ${left}.` : ending} ${options.length ? `Puedes ir a ${disjunction.format(options.map(Board.nameOf))}.` : ""}`.trim();
    for (const button of [first, previous]) button.ariaDisabled = String(shown <= Number(isDefending));
    for (const button of [next, lastMove]) button.ariaDisabled = String(isDefending || shown === game.length - 1);
    Widgets.set(defend, { "aria-pressed": isDefending, "aria-disabled": piece.table === null || isLoading, "aria-busy": isLoading });
    notice.textContent = piece.table === null ? `Esta página no lleva la tabla de este final. Para defender, elige ${disjunction.format(defensible)}.` : "";
    chooser.menu.selectedIndex = pieces.indexOf(piece);
    Widgets.offerFiles(root, piece === pieces[0] && !isDefending);
  }

  /** @param {number} index */
  function go(index) {
    shown = index;
    if (isDefending) game = game.slice(0, index + 1);
    draw();
  }

  /** @param {boolean} defends */
  function begin(defends) {
    [isDefending, isLoading] = [defends, false];
    game = defends ? [piece.line[0], bestMove(piece.line[0])] : piece.line;
    go(Number(defends));
  }

  function toggleDefence() {
    if (isDefending || loaded[piece.betza]) return begin(!isDefending);
    const asked = piece;
    const script = Widgets.html("script", { src: `${root.querySelectorAll("template")[asked.table ?? 0].dataset.src}` });
    script.addEventListener("load", () => piece === asked && begin(true));
    script.addEventListener("error", () => {
      isLoading = false;
      draw();
      if (piece === asked) notice.textContent = "No se pudo cargar la tabla del final. Comprueba la conexión y vuelve a intentarlo.";
    });
    isLoading = true;
    draw();
    document.head.append(script);
  }

  /** @param {number} square */
  function moveKing(square) {
    if (!isDefending) return draw(piece.table === null ? "" : "Pulsa «Defiende tú» para mover el rey negro.");
    if (square === game[shown][2]) return draw("Toca la casilla a la que quieres ir.");
    if (!escapes(game[shown]).includes(square)) return draw(`El rey no puede ir a ${Board.nameOf(square)}.`);
    const reply = [game[shown][0], game[shown][1], square];
    const remark = mateIn(reply) === resistance(game[shown]) ? "Era tu mejor jugada." : "Tenías una jugada mejor.";
    game = [...game, reply, bestMove(reply)];
    shown += 2;
    draw(remark);
  }

  board.onChoice("Tablero del final.", () => game[shown][2], moveKing);
  board.onDrag(() => (isDefending ? game[shown][2] : -1), moveKing);
  const first = Widgets.button("Inicio", () => go(Number(isDefending)));
  const previous = Widgets.button("Anterior", () => go(shown - 1 - Number(isDefending)));
  const next = Widgets.button("Siguiente", () => go(shown + 1), { class: "primary" });
  const lastMove = Widgets.button("Final", () => go(game.length - 1));
  const defend = Widgets.button("Defiende tú", toggleDefence);
  const chooser = Widgets.select("Pieza", pieces.map(({ name }) => name), (index) => {
    piece = pieces[index];
    begin(false);
  });
  for (const still of [final, Widgets.one(root, ".steps")]) still.setAttribute("hidden", "");
  root.append(status, Widgets.controls(first, previous, next, lastMove), Widgets.controls(chooser.label, defend), notice);
  draw();
});
