// Runs the arithmetic that the build made of a scene, as `src/figures/scene/program/floats.rs` does. It knows no geometry.
/* exported SceneProgram */

/**
 * @typedef {object} SceneLoop `total` starts as `start`, and becomes `body` for each `counter` from `from` up to `to`.
 * @property {number} counter
 * @property {number} total
 * @property {number} from
 * @property {number} to
 * @property {number} start
 * @property {number} body
 * @property {number[]} steps
 */
/** @typedef {number | null | [string, ...number[]] | SceneLoop} SceneNode A number, an operation on earlier slots, or a loop. */

class SceneProgram {
  static MAX_TURNS = 10_000;
  static MAX_WORK = 3_000_000;
  /** What is left of a number when it cancels is rounding, and is taken for zero. */
  static DUST = 1e-11;
  static TOLERANCE = 1e-9;

  /** @param {SceneNode[]} nodes */
  constructor(nodes) {
    this.nodes = nodes;
    /** NaN stands for what is undefined. */
    this.values = Float64Array.from(nodes, (node) => (typeof node === "number" ? node : NaN));
    /** How many operations the present drawing has taken. */
    this.work = 0;
  }

  get isExhausted() {
    return this.work > SceneProgram.MAX_WORK;
  }

  /** @param {number[]} steps */
  run(steps) {
    const { nodes, values } = this;
    this.work += steps.length + 1;
    for (const slot of steps) {
      const node = /** @type {[string, ...number[]] | SceneLoop} */ (nodes[slot]);
      const value = Array.isArray(node) ? SceneProgram.apply(node[0], values[node[1]], values[node[2] ?? node[1]], values[node[3] ?? node[1]]) : this.repeat(node);
      values[slot] = Number.isFinite(value) ? value : NaN;
    }
  }

  /** @param {SceneLoop} loop */
  repeat({ counter, total, from, to, start, body, steps }) {
    const { values } = this;
    const first = values[from];
    const turns = Math.floor(values[to] - first + SceneProgram.TOLERANCE) + 1;
    let result = turns <= SceneProgram.MAX_TURNS ? values[start] : NaN;
    for (let turn = 0; turn < turns; turn++) {
      if (Number.isNaN(result) || this.isExhausted) return NaN;
      values[counter] = first + turn;
      values[total] = result;
      this.run(steps);
      result = values[body];
    }
    return result;
  }

  /**
   * @param {number} value
   * @param {number} size
   */
  static withoutDust(value, size) {
    return Math.abs(value) < SceneProgram.DUST * Math.abs(size) ? 0 : value;
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  static areEqual(a, b) {
    return Math.abs(a - b) <= SceneProgram.TOLERANCE * Math.max(Math.abs(a), Math.abs(b)) + SceneProgram.DUST ** 2;
  }

  /** @param {number} number */
  static factorial(number) {
    if (!Number.isInteger(number) || number < 0 || number > 170) return NaN;
    let product = 1;
    for (let factor = 2; factor <= number; factor++) product *= factor;
    return product;
  }

  /**
   * @param {number} a
   * @param {number} b
   * @returns {number}
   */
  static gcd(a, b) {
    return b === 0 ? Math.abs(a) : SceneProgram.gcd(b, a % b);
  }

  /**
   * @param {string} operation
   * @param {number} a
   * @param {number} b
   * @param {number} c
   */
  static apply(operation, a, b, c) {
    if (operation === "exists") return Number(!Number.isNaN(a));
    if (Number.isNaN(a)) return NaN;
    if (operation === "choose") return a === 0 ? c : b;
    if (Number.isNaN(b)) return NaN;
    const { withoutDust, areEqual } = SceneProgram;
    switch (operation) {
      case "multiply": return a * b;
      case "add": return withoutDust(a + b, a);
      case "subtract": return withoutDust(a - b, a);
      case "divide": return a / b;
      case "less": return Number(a < b && !areEqual(a, b));
      case "equal": return Number(areEqual(a, b));
      case "power": return a ** b;
      case "sqrt": return Math.sqrt(a);
      case "exp": return Math.exp(a);
      case "ln": return Math.log(a);
      case "sin": return withoutDust(Math.sin(a), Math.min(Math.abs(a), 1));
      case "cos": return withoutDust(Math.cos(a), 1);
      case "atan": return Math.atan(a);
      case "floor": return areEqual(a, Math.round(a)) ? Math.round(a) : Math.floor(a);
      case "abs": return Math.abs(a);
      case "factorial": return SceneProgram.factorial(a);
      case "gcd": return Number.isInteger(a) && Number.isInteger(b) ? SceneProgram.gcd(a, b) : NaN;
      case "estimate": return a;
      default: throw new Error(`unknown operation ${operation}`);
    }
  }
}
