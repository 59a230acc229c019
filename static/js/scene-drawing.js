// Turns a scene's numbers into paths and places for labels, as `outline.rs` and `placing.rs` do in `src/figures/scene/drawing`.
/* exported SceneOutline, SceneCrowding */

/** @typedef {[number, number]} Pair Two coordinates, or the slots that hold them. */
/**
 * @typedef {{kind: "line", points: Pair[]}
 *   | {kind: "circle", centre: Pair, radius: number}
 *   | {kind: "curve", variable: number, from: number, to: number, steps: number[], point: Pair, samples: number}
 *   | {kind: "ring", parts: ScenePart[]}
 *   | {kind: "each", variable: number, from: number, to: number, steps: number[], parts: ScenePart[]}} ScenePart
 */
/** @typedef {{anchor: Pair, width: number, gap: number, direction: Pair, is_pinned: boolean, offset: Pair}} SceneTag */

class SceneOutline {
  static MAX_COORDINATE = 1e6;
  static OVERHANG = 400;
  static FLATNESS = 0.12;
  static MAX_HALVINGS = 12;
  static MAX_JUMP = 3;
  static MAX_CURVE_POINTS = 3000;
  /** The points of a circle that labels keep off. */
  static UNIT_CIRCLE = Array.from({ length: 49 }, (_, index) => [Math.cos((index * Math.PI) / 24), Math.sin((index * Math.PI) / 24)]);

  /**
   * @param {ScenePart[]} parts
   * @param {SceneProgram} program
   * @param {Pair} size
   */
  constructor(parts, program, size) {
    this.program = program;
    this.size = size;
    this.path = "";
    /** @type {Pair[][]} The lines that labels keep off. */
    this.runs = [];
    this.add(parts);
  }

  /** @param {number} coordinate */
  static rounded(coordinate) {
    return Math.round(coordinate * 100) / 100;
  }

  /** @param {Pair} point */
  static isNear([x, y]) {
    return Math.abs(x) < SceneOutline.MAX_COORDINATE && Math.abs(y) < SceneOutline.MAX_COORDINATE;
  }

  /**
   * @param {Pair} slots
   * @returns {Pair}
   */
  at([x, y]) {
    return [this.program.values[x], this.program.values[y]];
  }

  /**
   * @param {Pair[]} run
   * @param {string} ending
   */
  addRun(run, ending) {
    if (run.length < 2) return;
    const { rounded } = SceneOutline;
    this.path += `M${run.map(([x, y]) => `${rounded(x)} ${rounded(y)}`).join("L")}${ending}`;
    this.runs.push(run);
  }

  /** @param {ScenePart[]} parts */
  add(parts) {
    const { program } = this;
    const { values } = program;
    for (const part of parts) {
      if (part.kind === "line") {
        const run = part.points.map((slots) => this.at(slots));
        if (run.every(SceneOutline.isNear)) this.addRun(run, "");
      } else if (part.kind === "circle") {
        this.addCircle(this.at(part.centre), values[part.radius]);
      } else if (part.kind === "ring") {
        const ring = new SceneOutline(part.parts, program, this.size).runs.flat();
        this.addRun([...ring, ...ring.slice(0, 1)], "Z");
      } else if (part.kind === "curve") {
        const at = (/** @type {number} */ parameter) => {
          values[part.variable] = parameter;
          program.run(part.steps);
          return this.at(part.point);
        };
        for (const run of this.trace(at, values[part.from], values[part.to], part.samples)) this.addRun(run, "");
      } else {
        const [from, to] = [values[part.from], values[part.to]];
        for (let turn = 0; turn < SceneProgram.MAX_TURNS && from + turn <= to + 1e-9 && !program.isExhausted; turn++) {
          values[part.variable] = from + turn;
          program.run(part.steps);
          this.add(part.parts);
        }
      }
    }
  }

  /**
   * @param {Pair} centre
   * @param {number} radius
   */
  addCircle([x, y], radius) {
    const { rounded, UNIT_CIRCLE } = SceneOutline;
    if (!SceneOutline.isNear([x, y]) || !(radius < SceneOutline.MAX_COORDINATE)) return;
    const [left, right, level, r] = [x - radius, x + radius, y, radius].map(rounded);
    this.path += `M${left} ${level}A${r} ${r} 0 0 0 ${right} ${level}A${r} ${r} 0 0 0 ${left} ${level}Z`;
    this.runs.push(UNIT_CIRCLE.map((point) => [x + radius * point[0], y + radius * point[1]]));
  }

  /**
   * Follows a curve with more points where it bends, and lifts the pen where it jumps or is undefined.
   * @param {(parameter: number) => Pair} at
   * @param {number} from
   * @param {number} to
   * @param {number} samples
   */
  trace(at, from, to, samples) {
    const { OVERHANG, FLATNESS, MAX_HALVINGS, MAX_JUMP, MAX_CURVE_POINTS } = SceneOutline;
    const [width, height] = this.size;
    /** @type {Pair[][]} */
    const runs = [[]];
    let points = 0;
    const exists = (/** @type {Pair} */ [x, y]) => !Number.isNaN(x + y);
    const kept = (/** @type {number} */ value, /** @type {number} */ side) => Math.max(-OVERHANG, Math.min(value, side + OVERHANG));

    /** @type {(point: Pair, isJoined: boolean) => void} */
    const put = (point, isJoined) => {
      if (!isJoined) runs.push([]);
      if (exists(point)) runs[runs.length - 1].push([kept(point[0], width), kept(point[1], height)]);
    };

    /** @type {(start: number, a: Pair, end: number, b: Pair, halvings: number) => void} */
    const join = (start, a, end, b, halvings) => {
      if (!exists(a) && !exists(b)) return;
      const isWhole = exists(a) && exists(b);
      if (halvings === MAX_HALVINGS || points > MAX_CURVE_POINTS) {
        return put(b, isWhole && (halvings < MAX_HALVINGS || Math.hypot(a[0] - b[0], a[1] - b[1]) < MAX_JUMP));
      }
      points++;
      const parameter = (start + end) / 2;
      const middle = at(parameter);
      const isOutAlong = (/** @type {number} */ axis) =>
        Math.max(a[axis], middle[axis], b[axis]) < 0 || Math.min(a[axis], middle[axis], b[axis]) > this.size[axis];
      const isFlat = Math.hypot(middle[0] - (a[0] + b[0]) / 2, middle[1] - (a[1] + b[1]) / 2) < FLATNESS;
      if (isWhole && (isFlat || isOutAlong(0) || isOutAlong(1))) return put(b, true);
      join(start, a, parameter, middle, halvings + 1);
      join(parameter, middle, end, b, halvings + 1);
    };

    let [start, last] = [from, at(from)];
    put(last, true);
    for (let index = 1; index <= samples; index++) {
      const end = from + ((to - from) * index) / samples;
      const next = at(end);
      join(start, last, end, next, 0);
      [start, last] = [end, next];
    }
    return runs;
  }
}

/** What is drawn, cell by cell, so that each label can go where it covers least. */
class SceneCrowding {
  static CELL = 3;
  static HEIGHT = 13;
  static LINE_COST = 1;
  static SOLID_COST = 4;
  static MAX_MARKS = 400;
  /** How much further than usual a label may go from its point, with what that costs. */
  static DETOURS = [{ detour: 0, price: 0 }, { detour: 8, price: 3 }];
  /** How much a label would rather stay on its side, so that it does not flutter. */
  static LOYALTY = 3;
  /** @type {Pair[]} */
  static DIRECTIONS = Array.from({ length: 16 }, (_, index) => [Math.cos((index * Math.PI) / 8), Math.sin((index * Math.PI) / 8)]);

  /** @param {Pair} size */
  constructor(size) {
    this.columns = Math.ceil(size[0] / SceneCrowding.CELL);
    this.rows = Math.ceil(size[1] / SceneCrowding.CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /** @param {Pair[]} run */
  addRun(run) {
    const { CELL, LINE_COST, MAX_MARKS } = SceneCrowding;
    const { cells, columns, rows } = this;
    for (let index = 1; index < run.length; index++) {
      const x = run[index - 1][0];
      const y = run[index - 1][1];
      const dx = run[index][0] - x;
      const dy = run[index][1] - y;
      const marks = Math.max(1, Math.min(Math.ceil(Math.sqrt(dx * dx + dy * dy) / CELL), MAX_MARKS));
      for (let mark = 0; mark <= marks; mark++) {
        const column = Math.floor((x + (dx * mark) / marks) / CELL);
        const row = Math.floor((y + (dy * mark) / marks) / CELL);
        if (column >= 0 && column < columns && row >= 0 && row < rows) cells[row * columns + column] ||= LINE_COST;
      }
    }
  }

  /**
   * Adds up what a box covers, and stops once that passes a limit.
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} limit
   */
  cost(x, y, width, limit) {
    const { CELL, HEIGHT, SOLID_COST } = SceneCrowding;
    const { cells, columns, rows } = this;
    const left = Math.floor((x - width / 2 - 1) / CELL);
    const right = Math.floor((x + width / 2 + 1) / CELL);
    const bottom = Math.floor((y + HEIGHT / 2 + 1) / CELL);
    let cost = 0;
    for (let row = Math.floor((y - HEIGHT / 2 - 1) / CELL); row <= bottom && cost < limit; row++) {
      for (let column = left; column <= right; column++) {
        cost += column >= 0 && column < columns && row >= 0 && row < rows ? cells[row * columns + column] : SOLID_COST;
      }
    }
    return cost;
  }

  /** @param {number[]} bounds Left, top, right and bottom. */
  addBox([left, top, right, bottom]) {
    const { CELL, SOLID_COST } = SceneCrowding;
    const { cells, columns, rows } = this;
    for (let row = Math.max(0, Math.floor(top / CELL)); row * CELL <= bottom && row < rows; row++) {
      for (let column = Math.max(0, Math.floor(left / CELL)); column * CELL <= right && column < columns; column++) cells[row * columns + column] = SOLID_COST;
    }
  }

  /**
   * Chooses the middle of a label, and notes its new side in the tag.
   * @param {SceneTag} tag
   * @param {Pair} anchor
   */
  place(tag, [x, y]) {
    const { HEIGHT, DETOURS, DIRECTIONS, LOYALTY } = SceneCrowding;
    const { width, gap, offset, direction: last } = tag;
    /** @type {(along: number, extent: number, detour: number) => number} */
    const reach = (along, extent, detour) => along * (gap + detour) + (Math.max(-1, Math.min(along * 1.5, 1)) * extent) / 2;
    let bestX = x + offset[0] + reach(last[0], width, 0);
    let bestY = y + offset[1] + reach(last[1], HEIGHT, 0);
    let least = tag.is_pinned ? 0 : this.cost(bestX, bestY, width, Infinity);
    for (const { detour, price } of least > 0 ? DETOURS : []) {
      for (const direction of DIRECTIONS) {
        const turn = price + LOYALTY * (1 - direction[0] * last[0] - direction[1] * last[1]);
        const atX = x + offset[0] + reach(direction[0], width, detour);
        const atY = y + offset[1] + reach(direction[1], HEIGHT, detour);
        const cost = turn + this.cost(atX, atY, width, least - turn);
        if (cost < least) [least, bestX, bestY, tag.direction] = [cost, atX, atY, direction];
      }
    }
    this.addBox([bestX - width / 2, bestY - HEIGHT / 2, bestX + width / 2, bestY + HEIGHT / 2]);
    return [bestX, bestY];
  }
}
