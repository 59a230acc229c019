// Nim against perfect play.
/** @typedef {{row: number, take: number}} NimMove */
Widgets.each("nim", (root, /** @type {{heaps: number[], misere: boolean, maxRows: number, maxMatches: number}} */ data) => {
  const [WIDTH, ROW, COLUMN, LEFT, THINKING] = [352, 50, 22, 46, 900];
  const INVITATION = "Te toca. Elige una cerilla: te llevas esa y las que tiene a su derecha.";
  const picture = Widgets.one(root, "svg");
  const [match, taken] = ["match", "taken"].map((name) => Widgets.one(picture, `[data-mark="${name}"]`));
  const [status, setCaption] = [Widgets.status("status"), Widgets.caption(root)];

  const state = {
    misere: data.misere,
    machineStarts: false,
    /** Every position so far, from the first. */
    game: [data.heaps],
    /** @type {NimMove | null} What the reader is about to take. */
    chosen: null,
    /** Whether a finger has chosen that, and must confirm it. */
    awaitsTap: false,
    showsBinary: false,
    news: INVITATION,
  };
  let timer = 0;
  /** @type {PointerEvent | null} Where a mouse rests on the picture. */
  let mouse = null;

  const heaps = () => state.game[state.game.length - 1];
  const isOver = () => heaps().every((size) => size === 0);
  const isReadersTurn = () => !isOver() && state.game.length % 2 !== Number(state.machineStarts);
  const bits = () => Math.max(...state.game[0]).toString(2).length;
  const tableLeft = () => WIDTH - (state.showsBinary ? COLUMN * bits() + 8 : 0);
  const step = () => Math.min(44, (tableLeft() - LEFT - 34) / Math.max(...state.game[0]));
  const top = () => (state.showsBinary ? 28 : 6);
  const middleOf = (/** @type {number} */ row) => top() + ROW * (row + 0.5);
  const spelt = (/** @type {NimMove} */ { row, take }) => `${take} de la fila ${row + 1}`;

  /** Picks a move by Bouton's rule. With no winning move, it takes one match from the longest row. */
  function bestMove() {
    const [sum, large] = [heaps().reduce((sum, size) => sum ^ size, 0), heaps().filter((size) => size > 1).length];
    const moves = heaps().map((size, row) => ({ row, take: size - (sum ^ size ^ Number(state.misere && large === Number(size > 1))) }));
    return moves.find(({ take }) => take > 0) ?? { row: heaps().indexOf(Math.max(...heaps())), take: 1 };
  }

  function binaryTable() {
    const bottom = ROW * heaps().length + top();
    return [...Array(bits()).keys()].flatMap((column) => {
      const x = tableLeft() + COLUMN * (column + 0.5);
      const digits = heaps().map((size) => (size >> (bits() - 1 - column)) & 1);
      const ones = digits.reduce((sum, digit) => sum + digit, 0);
      return [
        ...(ones % 2 ? [Widgets.svg("rect", { x: x - 10, y: top() + 2, width: 20, height: bottom - top() + 23, rx: 6, class: "f-wash s-accent" })] : []),
        Widgets.text(x, top() - 11, 2 ** (bits() - 1 - column), { class: "f-muted weight" }),
        Widgets.svg("path", { d: `M${x - 11} ${top()}h22M${x - 11} ${bottom}h22`, class: "s-muted" }),
        ...digits.map((digit, row) => Widgets.text(x, middleOf(row), digit, { class: "f-text", "font-size": 16 })),
        Widgets.text(x, bottom + 13, ones, { class: ones % 2 ? "f-accent ones" : "f-text ones", "font-size": 16, "font-weight": 600 }),
      ];
    });
  }

  /**
   * Draws a row, with outlines for the matches that the last move took.
   * @type {(size: number, row: number) => Element[]}
   */
  function drawRow(size, row) {
    const [y, before] = [middleOf(row), (state.game.at(-2) ?? heaps())[row]];
    const going = state.chosen?.row === row ? state.chosen.take : 0;
    const sticks = [...Array(before).keys()].map((index) => {
      const isGoing = index >= size - going && index < size;
      return Widgets.copy(index < size ? match : taken, { transform: `translate(${LEFT + step() * (index + 0.5)} ${y}) rotate(${isGoing ? 12 : 0})` });
    });
    const frame = { x: LEFT + step() * (size - going), y: y - ROW / 2 + 2, width: step() * going, height: ROW - 4, rx: 8, class: "f-wash s-accent going" };
    return [
      ...(going ? [Widgets.svg("rect", frame)] : []),
      Widgets.text(24, y, `fila ${row + 1}`, { class: "f-muted" }),
      Widgets.svg("g", { "data-row": row + 1 }, ...sticks),
      Widgets.text(tableLeft() - 18, y, size, { class: "f-text", "font-size": 17, "font-weight": 600 }),
    ];
  }

  function drawPicture() {
    const height = top() + ROW * heaps().length + (state.showsBinary ? 32 : 6);
    const table = state.showsBinary ? binaryTable() : [];
    picture.replaceChildren(Widgets.svg("rect", { width: WIDTH, height, rx: 8, class: "f-card" }), ...heaps().flatMap(drawRow), ...table);
    const ones = table.filter((shape) => shape.matches(".ones")).map((shape) => `${shape.textContent}`);
    const label = `Filas de ${heaps().join("-")} cerillas.${state.showsBinary ? ` Unos por columna: ${Widgets.list(ones)}.` : ""}`;
    Widgets.set(picture, { viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height, "aria-label": label });
  }

  const offered = () => state.chosen ?? { row: heaps().findIndex(Boolean), take: 1 };

  function draw() {
    drawPicture();
    const { row, take } = offered();
    rowMenu.menu.replaceChildren(...heaps().flatMap((size, index) => (size ? [new Option(`${index + 1}`, undefined, false, index === row)] : [])));
    amountMenu.menu.replaceChildren(...Array.from({ length: heaps()[row] ?? 0 }, (_, index) => new Option(`${index + 1}`, undefined, false, index + 1 === take)));
    // The menus stay in sight when the matches are too close together to tap.
    menus.classList.toggle("keys", step() >= 18);
    ruleMenu.menu.selectedIndex = Number(state.misere);
    starterMenu.menu.selectedIndex = Number(state.machineStarts);
    takeButton.ariaDisabled = String(!isReadersTurn());
    undoButton.ariaDisabled = String(state.game.length <= 1 + Number(state.machineStarts));
    rule.textContent = `Quien se lleva la última cerilla ${state.misere ? "pierde" : "gana"}.`;
    status.textContent = state.awaitsTap ? `Vas a quitar ${spelt({ row, take })}. Toca otra vez la misma cerilla para confirmarlo.` : state.news;
    const isAsWritten = state.misere === data.misere && String(state.game[0]) === String(data.heaps);
    Widgets.offerFiles(root, isAsWritten && state.game.length === 1);
    setCaption(isAsWritten ? "" : `Una partida desde la posición ${state.game[0].join("-")}, en la que la última cerilla ${state.misere ? "pierde" : "gana"}.`);
  }

  /** @param {Partial<typeof state>} changes */
  function update(changes) {
    Object.assign(state, { awaitsTap: false }, changes);
    draw();
  }

  /** @param {NimMove} move */
  function play(move) {
    const isReaders = isReadersTurn();
    state.game = [...state.game, heaps().map((size, row) => (row === move.row ? size - move.take : size))];
    const said = `${isReaders ? "Quitas" : "La máquina quita"} ${spelt(move)}`;
    const result = `${said} y ${isReaders ? "te llevas" : "se lleva"} la última cerilla: ${isReaders === state.misere ? "has perdido." : "¡has ganado!"}`;
    update({ chosen: mouse && pointedAt(mouse), news: isOver() ? result : `${said} y ${isReaders ? "dejas" : "deja"} ${heaps().join("-")}. ${isReaders ? "La máquina piensa…" : "Te toca."}` });
    awaitMachine();
  }

  // The wait lets the reader see their own move.
  function awaitMachine() {
    clearTimeout(timer);
    if (!isOver() && !isReadersTurn()) timer = setTimeout(() => play(bestMove()), THINKING);
  }

  /** @param {Partial<typeof state>} changes */
  function begin(changes) {
    Object.assign(state, { game: [state.game[0]], chosen: null }, changes);
    Object.assign(field, { value: state.game[0].join("-"), ariaInvalid: "false" });
    refusal.textContent = "";
    update({ news: state.machineStarts ? "Empieza la máquina…" : INVITATION });
    awaitMachine();
  }

  function undo() {
    clearTimeout(timer);
    do state.game = state.game.slice(0, -1);
    while (!isReadersTurn());
    update({ chosen: null, news: `Vuelves a ${heaps().join("-")}. Te toca.` });
  }

  function readRows() {
    const sizes = field.value.split(/[\s,;–-]+|\by\b/i).filter(Boolean).map((size) => (/^\d+$/.test(size) ? Number(size) : NaN));
    if (sizes.length <= data.maxRows && sizes.every((size) => size <= data.maxMatches) && sizes.some(Boolean)) return begin({ game: [sizes] });
    field.ariaInvalid = "true";
    refusal.textContent = `Escribe hasta ${data.maxRows} filas de hasta ${data.maxMatches} cerillas, como «3, 5 y 7». La partida sigue como estaba.`;
  }

  /** @type {(event: MouseEvent) => NimMove | null} The match under the pointer and those to its right. */
  function pointedAt(event) {
    const { x, y } = Widgets.point(picture, event);
    const [row, kept] = [Math.floor((y - top()) / ROW), Math.floor((x - LEFT) / step())];
    return isReadersTurn() && kept >= 0 && kept < heaps()[row] ? { row, take: heaps()[row] - kept } : null;
  }

  const isChosen = (/** @type {NimMove | null} */ move) => move?.row === state.chosen?.row && move?.take === state.chosen?.take;
  /** @param {PointerEvent} event */
  function hover(event) {
    if (event.pointerType !== "mouse") return;
    mouse = event.type === "pointerleave" ? null : event;
    const chosen = mouse && pointedAt(mouse);
    if (!isChosen(chosen)) update({ chosen });
  }

  let press = { game: state.game, isMouse: false };
  picture.addEventListener("pointermove", hover);
  picture.addEventListener("pointerleave", hover);
  picture.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => (press = { game: state.game, isMouse: event.pointerType === "mouse" }));
  // A mouse previews the move by hovering. A finger previews it with one tap, and plays it with the next.
  picture.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    // A press that began before the machine replied was aimed at another position.
    if (press.game !== state.game) return;
    const move = pointedAt(event);
    if (move && (press.isMouse || (state.awaitsTap && isChosen(move)))) play(move);
    else update({ chosen: move, awaitsTap: move !== null });
  });

  const rowMenu = Widgets.select("Fila", [], () => update({ chosen: { row: Number(rowMenu.menu.value) - 1, take: 1 } }));
  const amountMenu = Widgets.select("Cerillas", [], (index) => update({ chosen: { row: offered().row, take: index + 1 } }));
  const takeButton = Widgets.button("Quitar", () => play(offered()), { class: "primary" });
  const menus = Widgets.keys(rowMenu.label, amountMenu.label, takeButton);
  const undoButton = Widgets.button("Deshacer", undo);
  const binaryButton = Widgets.toggle("Tabla binaria", false, (showsBinary) => Widgets.keepStill(binaryButton, () => update({ showsBinary })));
  const field = Widgets.html("input", { type: "text", autocomplete: "off" });
  const refusal = Widgets.html("p", { class: "refusal", role: "alert" });
  const ruleMenu = Widgets.select("La última", ["gana", "pierde"], (index) => begin({ misere: index === 1 }));
  const starterMenu = Widgets.select("Quién empieza", ["tú", "la máquina"], (index) => begin({ machineStarts: index === 1 }));
  const rule = Widgets.html("p", { class: "panel-note" });
  Widgets.onEntry(field, () => Widgets.keepStill(field, readRows));
  picture.classList.add("playable");
  picture.after(rule);
  Widgets.one(root, ".panels").setAttribute("style", "--least:310px;--most:440px;--columns:1");
  const settings = Widgets.controls(Widgets.html("label", {}, "Filas iniciales", field), ruleMenu.label, starterMenu.label);
  root.append(
    status,
    menus,
    Widgets.controls(undoButton, Widgets.button("Nueva partida", () => begin({})), binaryButton),
    Widgets.html("details", { class: "settings" }, Widgets.html("summary", {}, "Cambiar las reglas"), settings, refusal),
  );
  begin({});
});
