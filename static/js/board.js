// Redraws a large chess board with the marks and pieces that the build left in it.
// Squares count from a1, rank by rank.
/* exported Board */

class Board {
  static CELL = 44;
  static D4 = 27;
  static PIECE_SCALE = 0.043;

  /** @param {SVGSVGElement} picture */
  constructor(picture) {
    this.picture = picture;
    this.scene = Widgets.one(picture, ".scene");
    this.templates = Widgets.one(picture, "defs");
  }

  /** @param {number} square */
  static nameOf(square) {
    return "abcdefgh"[square % 8] + ((square >> 3) + 1);
  }

  /** @param {number} square */
  static centre(square) {
    return [((square % 8) + 0.5) * Board.CELL, (7.5 - (square >> 3)) * Board.CELL];
  }

  /** @param {string} code */
  static squareOf(code) {
    return code.charCodeAt(0) - "=".charCodeAt(0);
  }

  /**
   * Decodes marks, which the build writes as a square and a letter.
   * Each family has five letters, of which the first two are moves and the last is a trail.
   * @param {string} encoded
   */
  static marks(encoded) {
    return (encoded.match(/../g) ?? []).map(([square, code]) => {
      const use = (code.charCodeAt(0) - "a".charCodeAt(0)) % 5;
      return { square: Board.squareOf(square), code, isMove: use < 2, isTrail: use === 4 };
    });
  }

  /**
   * @param {number} square
   * @param {number} family 0 is straight, 1 is diagonal and 2 is oblique.
   * @param {boolean} isTrail
   */
  static encode(square, family, isTrail) {
    return String.fromCharCode("=".charCodeAt(0) + square, "a".charCodeAt(0) + 5 * family + (isTrail ? 4 : 0));
  }

  /** @param {string} encoded */
  static destinations(encoded) {
    return Board.marks(encoded).filter((mark) => mark.isMove).map((mark) => Board.nameOf(mark.square)).sort();
  }

  /**
   * @param {number} square
   * @param {string} ink
   * @param {number} opacity
   */
  static tint(square, ink, opacity) {
    const [x, y] = Board.centre(square);
    return Widgets.svg("rect", { x: x - Board.CELL / 2, y: y - Board.CELL / 2, width: Board.CELL, height: Board.CELL, class: `f-${ink}`, opacity });
  }

  /**
   * @param {number} from
   * @param {string} encoded
   */
  drawMarks(from, encoded) {
    return Board.marks(encoded).map(({ square, code, isTrail }) => {
      const place = isTrail ? ["d", `M${Board.centre(from)}L${Board.centre(square)}`] : ["transform", `translate(${Board.centre(square)})`];
      return Widgets.copy(Widgets.one(this.templates, `[data-mark="${code}"]`), { [place[0]]: place[1], "data-square": Board.nameOf(square) });
    });
  }

  /**
   * @param {string | Element} look A template's name, or a piece drawn elsewhere.
   * @param {number} square
   */
  drawPiece(look, square) {
    const original = typeof look === "string" ? Widgets.one(this.templates, `[data-piece="${look}"]`) : look;
    return Widgets.copy(original, { transform: `translate(${Board.centre(square)}) scale(${Board.PIECE_SCALE})`, "data-square": Board.nameOf(square) });
  }

  /**
   * @param {string} name
   * @param {string} betza
   * @param {string} note
   */
  caption(name, betza, note) {
    const panel = /** @type {Element} */ (this.picture.parentElement);
    Widgets.one(panel, ".panel-title").replaceChildren(`${name} `, Widgets.html("span", { class: "betza" }, betza));
    (panel.querySelector(".panel-note") ?? panel.appendChild(Widgets.html("p", { class: "panel-note" }))).textContent = note;
  }

  /**
   * The square under a pointer, or -1 off the board.
   * @param {{clientX: number, clientY: number}} pointer
   */
  squareAt(pointer) {
    const { x, y } = Widgets.point(this.picture, pointer);
    const [column, row] = [x, y].map((along) => Math.floor(along / Board.CELL));
    return Math.min(column, row) >= 0 && Math.max(column, row) < 8 ? (7 - row) * 8 + column : -1;
  }

  /**
   * Lets a pointer carry the piece that was drawn last.
   * @param {() => number} start Its square, or -1 while it may not move.
   * @param {(square: number) => void} drop
   */
  onDrag(start, drop) {
    const { picture } = this;
    /** @type {{piece: Element, place: string} | null} */
    let carried = null;
    let wasCarried = false;
    picture.addEventListener("pointerdown", (event) => {
      const piece = this.scene.querySelector(":scope > [data-piece]:last-child");
      wasCarried = false;
      if (event.button !== 0 || !piece || start() < 0 || this.squareAt(event) !== start()) return;
      carried = { piece, place: piece.getAttribute("transform") ?? "" };
      picture.setPointerCapture(event.pointerId);
    });
    // A finger on the piece drags it. Anywhere else it scrolls the page.
    picture.addEventListener("touchstart", (event) => carried && event.preventDefault(), { passive: false });
    picture.addEventListener("pointermove", (event) => {
      const { x, y } = Widgets.point(picture, event);
      carried?.piece.setAttribute("transform", `translate(${x} ${y}) scale(${Board.PIECE_SCALE})`);
    });
    const release = (/** @type {PointerEvent} */ event) => {
      if (!carried) return;
      carried.piece.setAttribute("transform", carried.place);
      [carried, wasCarried] = [null, true];
      if (event.type === "pointerup" && this.squareAt(event) >= 0) drop(this.squareAt(event));
    };
    picture.addEventListener("pointerup", release);
    picture.addEventListener("pointercancel", release);
    // The click that ends a mouse's drag must not choose the square again.
    picture.addEventListener("click", (event) => wasCarried && event.stopImmediatePropagation(), { capture: true });
  }

  /**
   * @param {string} label
   * @param {() => number} start
   * @param {(square: number) => void} choose
   */
  onChoice(label, start, choose) {
    /** @type {(column: number, row: number) => number} */
    const at = (column, row) => (7 - row) * 8 + column;
    Widgets.playable(this.picture, {
      side: 8,
      cell: Board.CELL,
      left: 0,
      label,
      start: () => [start() % 8, 7 - (start() >> 3)],
      name: (column, row) => Board.nameOf(at(column, row)),
      choose: (column, row) => choose(at(column, row)),
    });
  }
}
