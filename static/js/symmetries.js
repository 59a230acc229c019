// Turns and mirrors the three families. Matrices go row by row, with y upwards.
Widgets.each("symmetries", (root, /** @type {{vectors: number[][], symmetries: {name: string, matrix: number[]}[]}} */ { vectors, symmetries }) => {
  const boards = /** @type {NodeListOf<SVGElement>} */ (root.querySelectorAll(".turning"));
  const notes = root.querySelectorAll(".panel-note");
  const status = Widgets.status("status", "Gira o refleja los tableros y fíjate en las marcas.");
  const [identity, left, , right, vertical, horizontal, diagonal, antidiagonal] = symmetries;
  let current = identity.matrix;

  /** @type {(matrix: number[], vector: number[]) => number[]} */
  const apply = ([a, b, c, d], [x, y]) => [a * x + b * y + 0, c * x + d * y + 0];
  /** @type {(matrix: number[]) => string} Writes a matrix for CSS, where y goes down. */
  const css = ([a, b, c, d]) => `matrix(${a}, ${-c}, ${-b}, ${d}, 0, 0)`;

  /**
   * @param {number[]} matrix
   * @param {string[]} motion The same symmetry as a CSS transform, before and after.
   */
  function act(matrix, motion) {
    const before = css(current);
    const [first, second] = [apply(matrix, [current[0], current[2]]), apply(matrix, [current[1], current[3]])];
    current = [first[0], second[0], first[1], second[1]];
    for (const board of boards) {
      board.style.transform = css(current);
      board.animate({ transform: motion.map((step) => `${step} ${before}`) }, { duration: Widgets.duration(650), easing: "ease-in-out" });
    }
    Widgets.offerFiles(root, String(current) === String(identity.matrix));
    const images = vectors.map((vector) => Widgets.vector(apply(current, vector)));
    notes.forEach((note, index) => (note.textContent = images[index]));
    const total = symmetries.find((symmetry) => String(symmetry.matrix) === String(current))?.name.toLowerCase();
    status.textContent = `Las flechas señalan ${Widgets.list(images)}, y cada familia ha caído sobre sí misma. Efecto total: ${total}.`;
  }

  /** @type {(symmetry: typeof identity, degrees: number) => HTMLElement} */
  const turn = ({ name, matrix }, degrees) => Widgets.button(name, () => act(matrix, ["rotate(0deg)", `rotate(${degrees}deg)`]));
  /** @type {(symmetry: typeof identity, axis: number) => HTMLElement} */
  const mirror = ({ name, matrix }, axis) => Widgets.button(name, () => act(matrix, [1, -1].map((scale) => `rotate(${axis}deg) scaleY(${scale}) rotate(${-axis}deg)`)));
  function reset() {
    current = identity.matrix;
    act(identity.matrix, ["scale(1)", "scale(1)"]);
    status.textContent = "Los tableros vuelven a estar como al principio.";
  }

  root.append(
    Widgets.controls(turn(left, -90), turn(right, 90), mirror(vertical, 90), mirror(horizontal, 0), mirror(diagonal, -45), mirror(antidiagonal, 45)),
    status,
    Widgets.controls(Widgets.button("Reiniciar", reset)),
  );
});
