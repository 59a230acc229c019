// The Tower of Hanoi, to play by dragging or tapping, to step through, or to watch.
Widgets.each("hanoi", (root, /** @type {{discs: number, fewest: number[], pegs: number[], floor: number, thickness: number}} */ data) => {
  const [NAMES, GOAL, SKY] = ["ABC", 2, 12];
  /** A pointer that moves less than this has clicked, and a disc let go this far outside the picture was not placed. */
  const [LEAST_DRAG, MARGIN] = [14, 40];
  const picture = Widgets.one(root, "svg");
  const layer = Widgets.svg("g", { class: "discs" });
  const hintLayer = Widgets.svg("g", { class: "hint" });
  const counter = Widgets.html("p", { class: "panel-title" });
  const [status, setCaption] = [Widgets.status("status"), Widgets.caption(root)];

  const state = {
    /** @type {number[][]} Every position so far: the peg of each disc, smallest first. */
    game: [[]],
    /** @type {number | null} The peg whose top disc is in the air. */
    lifted: null,
    /** @type {DOMPoint | null} Where the reader is holding that disc. */
    hand: null,
    isRunning: false,
    showsHint: false,
    news: "",
  };
  let timer = 0;

  const position = () => state.game[state.game.length - 1];
  const shapeOf = (/** @type {number} */ disc) => /** @type {SVGElement} */ (layer.children[disc]);
  const pace = () => (position().length > 5 ? 400 : 750);
  /** @type {(peg: number) => string} */
  const above = (peg) => `translate(${data.pegs[peg]}px, ${SKY}px)`;

  /** @param {number} disc */
  function placeOf(disc) {
    const peg = position()[disc];
    if (peg === state.lifted && position().indexOf(peg) === disc) return state.hand ? `translate(${state.hand.x}px, ${state.hand.y}px)` : above(peg);
    const below = position().filter((other, larger) => larger > disc && other === peg).length;
    return `translate(${data.pegs[peg]}px, ${data.floor - data.thickness * (below + 0.5)}px)`;
  }

  /**
   * The first move of the shortest way from here, and its length: each disc out of place sends the smaller
   * ones to the third peg.
   */
  function plan() {
    let [target, length, first] = [GOAL, 0, { disc: -1, from: 0, to: 0 }];
    for (let disc = position().length - 1; disc >= 0; disc--) {
      if (position()[disc] === target) continue;
      first = { disc, from: position()[disc], to: target };
      length += 2 ** disc;
      target = 3 - first.from - first.to;
    }
    return { ...first, length };
  }

  /** An arrow over the pegs, and the disc's shadow where it should go. */
  function drawHint() {
    const { disc, from, to } = plan();
    const [start, end, side] = [data.pegs[from], data.pegs[to], Math.sign(to - from)];
    const height = position().filter((peg) => peg === to).length + 0.5;
    return [
      Widgets.svg("path", { d: `M${start} ${SKY + 8}Q${start} ${SKY - 4} ${start + 14 * side} ${SKY - 4}H${end - 14 * side}Q${end} ${SKY - 4} ${end} ${SKY + 12}m-5 -6l5 6l5 -6` }),
      Widgets.copy(shapeOf(disc), { style: `transform: translate(${end}px, ${data.floor - data.thickness * height}px)`, opacity: 0.4 }),
    ];
  }

  function draw() {
    const [discs, moves, isSolved] = [position().length, state.game.length - 1, plan().length === 0];
    const fewest = data.fewest[discs - 1];
    if (layer.children.length !== discs) {
      const copy = (/** @type {number} */ number) => Widgets.copy(Widgets.one(picture, `[data-tower="${discs}"] [data-disc="${number}"]`), {});
      layer.replaceChildren(...position().map((_, disc) => Widgets.set(copy(disc + 1), {}, Widgets.text(0, 0, disc + 1, { class: "f-ebony", "font-weight": 600 }))));
    }
    position().forEach((_, disc) => (shapeOf(disc).style.transform = placeOf(disc)));
    hintLayer.replaceChildren(...(state.showsHint ? drawHint() : []));
    pegButtons.forEach((button, peg) => (button.ariaPressed = String(peg === state.lifted)));
    for (const button of [hintButton, stepButton, runButton]) button.ariaDisabled = String(isSolved);
    undoButton.ariaDisabled = String(moves === 0 && state.lifted === null);
    runButton.textContent = state.isRunning ? "Pausa" : "Resolver";
    runButton.classList.toggle("primary", state.isRunning);
    sizeMenu.menu.selectedIndex = discs - 1;
    counter.textContent = `Movimientos: ${moves} · Mínimo: ${fewest}`;
    const stacks = [...NAMES].map((name, peg) => `${name}: ${position().flatMap((at, disc) => (at === peg ? [disc + 1] : [])).reverse().join(", ") || "vacía"}`);
    picture.ariaLabel = `Discos de cada varilla, de abajo arriba. ${stacks.join(". ")}.`;
    const result = `¡Resuelto en ${Widgets.counted(moves, "movimiento")}${moves === fewest ? ", el mínimo" : ""}!`;
    status.textContent = isSolved && state.lifted === null ? `${state.news} ${result}` : state.news;
    Widgets.offerFiles(root, discs === data.discs && moves === 0);
    setCaption(discs === data.discs ? "" : `La torre de ${Widgets.counted(discs, "disco")}. Se puede trasladar en ${Widgets.counted(fewest, "movimiento")}, y no en menos.`);
  }

  /**
   * Changes the state and redraws.
   * Unless `changes` says otherwise, it puts down a lifted disc, hides the hint and stops the automatic solution.
   * @param {Partial<typeof state>} changes
   */
  function update(changes) {
    Object.assign(state, { lifted: null, hand: null, isRunning: false, showsHint: false }, changes);
    state.isRunning &&= plan().length > 0;
    clearTimeout(timer);
    if (state.isRunning) timer = setTimeout(() => advance(true), pace());
    draw();
  }

  /**
   * Goes to a position that differs by one disc, which travels over the pegs.
   * @param {number[][]} game
   * @param {Partial<typeof state>} changes
   */
  function travel(game, changes) {
    const next = game[game.length - 1];
    const disc = position().findIndex((peg, disc) => peg !== next[disc]);
    const [from, to] = [position()[disc], next[disc]];
    const way = [placeOf(disc), ...(state.lifted === from ? [] : [above(from)]), ...(state.hand ? [] : [above(to)])];
    update({ game, news: `El disco ${disc + 1} ${game.length < state.game.length ? "vuelve" : "va"} de ${NAMES[from]} a ${NAMES[to]}.`, ...changes });
    shapeOf(disc).animate({ transform: [...way, placeOf(disc)] }, { duration: Widgets.duration((pace() / 4) * way.length), easing: "ease-in-out" });
  }

  /** @type {(from: number, to: number, isRunning?: boolean) => void} */
  const move = (from, to, isRunning = false) => travel([...state.game, position().with(position().indexOf(from), to)], { isRunning });
  const advance = (/** @type {boolean} */ isRunning) => move(plan().from, plan().to, isRunning);
  const putBack = () => update({ news: "El disco vuelve a su sitio." });

  /** @param {number} peg */
  function choose(peg) {
    const [top, lifted] = [position().indexOf(peg), state.lifted];
    if (lifted === null && top < 0) {
      if (plan().length > 0) update({ news: `La varilla ${NAMES[peg]} está vacía.` });
    } else if (lifted === null) {
      update({ lifted: peg, news: `Has levantado el disco ${top + 1}. Elige adónde va.` });
    } else if (lifted === peg) {
      putBack();
    } else if (top >= 0 && top < position().indexOf(lifted)) {
      update({ news: `El disco ${position().indexOf(lifted) + 1} no puede ir sobre el ${top + 1}, que es menor, y vuelve a su sitio.` });
    } else {
      move(lifted, peg);
    }
  }

  function hint() {
    const { disc, from, to, length } = plan();
    update({ showsHint: true, news: `Pista: el disco ${disc + 1}, de ${NAMES[from]} a ${NAMES[to]}. Desde aquí ${length === 1 ? "falta" : "faltan"} ${Widgets.counted(length, "movimiento")}.` });
  }

  /** @param {number} discs */
  const begin = (discs) => update({ game: [Array(discs).fill(0)], news: "Lleva la torre a C. Arrastra un disco, o toca su varilla y después la de llegada." });

  /** @param {DOMPoint} point */
  function pegAt({ x }) {
    const distances = data.pegs.map((peg) => Math.abs(peg - x));
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {DOMPoint} point */
  function isNear({ x, y }) {
    const { width, height } = picture.viewBox.baseVal;
    return Math.min(x, y, width - x, height - y) > -MARGIN;
  }

  /** @type {DOMPoint | null} Where the pointer went down. */
  let pressed = null;
  picture.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    pressed = event.button === 0 ? Widgets.point(picture, event) : null;
    picture.setPointerCapture(event.pointerId);
  });
  picture.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    const hand = Widgets.point(picture, event);
    if (!pressed || !position().includes(pegAt(pressed))) return;
    // With a disc in the air, a press on another peg says where it goes, however unsteady the hand is.
    if (state.lifted !== null && state.lifted !== pegAt(pressed)) return;
    if (state.hand || Math.hypot(hand.x - pressed.x, hand.y - pressed.y) > LEAST_DRAG) update({ lifted: pegAt(pressed), hand });
  });
  picture.addEventListener("pointerup", (/** @type {PointerEvent} */ event) => {
    const point = Widgets.point(picture, event);
    if (state.hand && !isNear(point)) putBack();
    else if (state.hand) choose(pegAt(point));
    else if (pressed && isNear(point)) choose(pegAt(pressed));
    pressed = null;
  });
  picture.addEventListener("pointercancel", () => {
    pressed = null;
    if (state.hand) update({});
  });
  // A finger on a disc drags it. Anywhere else it scrolls the page.
  layer.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });

  const pegButtons = [...NAMES].map((name, peg) => Widgets.button(`Varilla ${name}`, () => choose(peg)));
  const undoButton = Widgets.button("Deshacer", () => (state.lifted === null ? travel(state.game.slice(0, -1), {}) : putBack()));
  const hintButton = Widgets.button("Pista", hint);
  const stepButton = Widgets.button("Un paso", () => advance(false));
  const runButton = Widgets.button("Resolver", () => (state.isRunning ? update({ news: "En pausa." }) : advance(true)));
  const sizeMenu = Widgets.select("Discos", data.fewest.map((_, index) => index + 1), (index) => begin(index + 1));
  for (const drawn of picture.querySelectorAll(":scope > [data-disc]")) drawn.remove();
  picture.append(hintLayer, layer);
  picture.after(counter);
  picture.classList.add("playable");
  root.append(
    status,
    Widgets.keys(...pegButtons),
    Widgets.controls(undoButton, hintButton, stepButton, runButton),
    Widgets.controls(Widgets.button("Reiniciar", () => begin(position().length)), sizeMenu.label),
  );
  begin(data.discs);
});
