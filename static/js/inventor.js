// The reader makes a piece out of the short orbits, and is told what the census found for it.
/**
 * @typedef {object} Census
 * @property {[string, number, number][]} orbits Each orbit's letter and vector.
 * @property {string} results Two characters for each piece: its longest mate and its mean mobility.
 * @property {Record<number, [number, number]>} sometimes The won and the legal positions of the pieces that
 *   win only from some.
 * @property {number[]} chart The chart's origin, and the length of each axis's unit.
 * @property {string} betza The piece that the page shows.
 */
Widgets.each("inventor", (root, /** @type {Census} */ census) => {
  const WAYS = ["ya no usa", "salta a las casillas de", "se desliza por"];
  const [picture, chart] = /** @type {NodeListOf<SVGSVGElement>} */ (root.querySelectorAll(".panel > svg"));
  const [board, pin, status] = [new Board(picture), Widgets.one(chart, ".pin"), Widgets.status("status")];
  const link = Widgets.html("a", {}, "Enlace a tu pieza");
  /** The piece: a digit in base three for each orbit, which is absent, leaps or slides. */
  let code = 0;

  /** @type {(piece: number, orbit: number) => number} */
  const wayOf = (piece, orbit) => Math.floor(piece / 3 ** orbit) % 3;

  /** @param {number} piece */
  function betzaOf(piece) {
    const letters = census.orbits.map(([letter], orbit) => letter.repeat(wayOf(piece, orbit)));
    return letters.join("").replace("WW", "R").replace("FF", "B").replace("RB", "Q").replace("WF", "K").replace("WB", "BW");
  }

  /**
   * Reads any spelling of a piece, as `src/solvers/chess/betza.rs` does. It gives -1 outside the census.
   * @param {string} betza
   */
  function pieceOf(betza) {
    /** @type {Record<string, string>} */
    const SHORTHANDS = { K: "WF", Q: "WF", R: "W", B: "F", L: "C", J: "Z" };
    const ways = census.orbits.map(() => 0);
    if (!/^([A-Z]\d?)*$/.test(betza)) return -1;
    for (const [, letter, doubled, limit] of betza.matchAll(/([A-Z])(?:(\1)|(\d))?/g)) {
      const usual = doubled || "QRB".includes(letter) ? Infinity : 1;
      const range = limit ? Number(limit) || Infinity : usual;
      for (const atom of SHORTHANDS[letter] ?? letter) {
        const orbit = census.orbits.findIndex(([name]) => name === atom);
        const reachesEdge = orbit >= 0 && (range + 1) * census.orbits[orbit][1] > 7;
        if (orbit < 0 || (range > 1 && !reachesEdge)) return -1;
        ways[orbit] = Math.max(ways[orbit], reachesEdge ? 2 : 1);
      }
    }
    return ways.reduce((piece, way, orbit) => piece + way * 3 ** orbit, 0);
  }

  /** @param {number} square */
  function orbitAt(square) {
    const [across, up] = [Math.abs((square % 8) - 3), Math.abs((square >> 3) - 3)];
    return census.orbits.findIndex(([, x, y]) => x === Math.max(across, up) && y === Math.min(across, up));
  }

  function marks() {
    let [trails, landings] = ["", ""];
    for (let first = 0; first < 64; first++) {
      const way = orbitAt(first) < 0 ? 0 : wayOf(code, orbitAt(first));
      const [dx, dy] = [(first % 8) - 3, (first >> 3) - 3];
      const family = dx * dy === 0 ? 0 : Math.abs(dx) === Math.abs(dy) ? 1 : 2;
      const times = [1, 2, 3, 4].slice(0, [0, 1, 4][way]).filter((n) => Math.min(n * dx, n * dy) >= -3 && Math.max(n * dx, n * dy) <= 4);
      const squares = times.map((n) => Board.D4 + n * (dx + 8 * dy));
      landings += squares.map((square) => Board.encode(square, family, false)).join("");
      if (way === 2) trails += Board.encode(squares[squares.length - 1], family, true);
    }
    return trails + landings;
  }

  /**
   * A share in words, with enough digits not to be taken for all or for nothing.
   * @param {[number, number]} counts
   */
  function percentage([part, all]) {
    let digits = 2;
    while (Number(((100 * part) / all).toPrecision(digits)) === 100) digits++;
    return (part / all).toLocaleString("es", { style: "percent", maximumSignificantDigits: digits });
  }

  /** @param {number} moves The piece's longest mate. */
  function verdictOf(moves) {
    const mate = `en ${Widgets.counted(moves, "jugada")} como mucho.`;
    if (moves === 0) return "No da mate nunca.";
    if (code in census.sometimes) return `Gana solo desde el ${percentage(census.sometimes[code])} de las posiciones, ${mate}`;
    return `Gana siempre: da mate ${mate}`;
  }

  /** @param {string} news */
  function draw(news) {
    const [moves, mobility] = [0, 1].map((offset) => (code ? census.results.charCodeAt(2 * (code - 1) + offset) - "#".charCodeAt(0) : 0));
    const verdict = verdictOf(moves);
    const spots = [...Array(64).keys()].filter((square) => orbitAt(square) >= 0).map(Board.centre);
    board.scene.replaceChildren(
      ...spots.map(([cx, cy]) => Widgets.svg("circle", { cx, cy, r: 2.5, class: "f-muted", opacity: 0.6 })),
      ...board.drawMarks(Board.D4, marks()),
      board.drawPiece("disc", Board.D4),
    );
    board.caption("Tu pieza", betzaOf(code), code ? verdict : "Todavía no se mueve.");
    Widgets.offerFiles(root, betzaOf(code) === census.betza);
    link.href = `?pieza=${betzaOf(code)}`;
    const [left, bottom, across, up] = census.chart;
    pin.style.visibility = code ? "visible" : "hidden";
    if (code) pin.style.transform = `translate(${left + across * mobility}px, ${bottom + up * moves}px)`;
    chart.ariaLabel = code ? `Tu pieza entre las del censo, con movilidad media ${mobility}. ${verdict}` : "Las piezas del censo.";
    status.replaceChildren(news, Widgets.html("span", { class: "spoken" }, code ? ` ${betzaOf(code)}. ${verdict}` : ""));
  }

  // The piece is kept in the query, which the page's own links leave as it is.
  function writeAddress() {
    const address = new URL(location.href);
    if (address.hash.startsWith("#pieza=")) address.hash = "";
    if (betzaOf(code) === census.betza) address.searchParams.delete("pieza");
    else address.searchParams.set("pieza", betzaOf(code));
    history.replaceState(history.state, "", address);
  }

  /** @type {(piece: number, news: string) => void} */
  function change(piece, news) {
    code = piece;
    writeAddress();
    draw(news);
  }

  /** @param {string} betza */
  function open(betza) {
    const piece = pieceOf(betza);
    change(Math.max(piece, 0), piece < 0 ? "La pieza de esta dirección no está en el censo." : "Toca un punto: una vez para saltar, otra para deslizarte y otra para quitarlo.");
  }

  /** @param {string} part The address's query or its fragment, either of which may name a piece. */
  const namedIn = (part) => new URLSearchParams(part.slice(1)).get("pieza");

  /** @param {MouseEvent} event */
  async function copyLink(event) {
    if (Widgets.isShortcut(event)) return;
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(link.href);
      draw("Enlace copiado: pégalo donde quieras para enseñar tu pieza.");
    } catch {
      draw("No se pudo copiar. Copia la dirección de esta página, que guarda tu pieza.");
    }
  }

  board.onChoice("Tablero de tu pieza.", () => Board.D4 + 1, (square) => {
    const orbit = orbitAt(square);
    if (orbit < 0) return draw("Esa casilla no es de ninguna órbita corta.");
    const [way, [letter, ...vector]] = [(wayOf(code, orbit) + 1) % 3, census.orbits[orbit]];
    change(code + (way - wayOf(code, orbit)) * 3 ** orbit, `Tu pieza ${WAYS[way]} la órbita ${letter}, la de ${Widgets.vector(vector).replace(" ", "\u00a0")}.`);
  });
  link.addEventListener("click", copyLink);
  root.prepend(Widgets.controls(Widgets.button("Empezar de cero", () => change(0, "Toca una casilla con un punto.")), link), status);
  // Back and Forward move the reader through the page, and leave the piece alone.
  addEventListener("popstate", () => {
    const named = namedIn(location.hash);
    if (named === null) return writeAddress();
    open(named);
    root.scrollIntoView();
  });
  const shared = namedIn(location.hash) ?? namedIn(location.search);
  open(shared ?? census.betza);
  if (shared !== null && !location.hash && Widgets.isFirstVisit) root.scrollIntoView();
});
