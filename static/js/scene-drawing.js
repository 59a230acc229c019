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
  static CIRCLE_POINTS = 48;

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
    const { rounded, CIRCLE_POINTS } = SceneOutline;
    if (!SceneOutline.isNear([x, y]) || !(radius < SceneOutline.MAX_COORDINATE)) return;
    const [left, right, level, r] = [x - radius, x + radius, y, radius].map(rounded);
    this.path += `M${left} ${level}A${r} ${r} 0 0 0 ${right} ${level}A${r} ${r} 0 0 0 ${left} ${level}Z`;
    const angles = Array.from({ length: CIRCLE_POINTS + 1 }, (_, index) => (index * 2 * Math.PI) / CIRCLE_POINTS);
    this.runs.push(angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]));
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
  static DETOURS = [[0, 0], [8, 3]];
  /** How much a label would rather stay on its side, so that it does not flutter. */
  static LOYALTY = 3;
  /** @type {Pair[]} */
  static DIRECTIONS = Array.from({ length: 16 }, (_, index) => [Math.cos((index * Math.PI) / 8), Math.sin((index * Math.PI) / 8)]);

  /** @param {Pair} size */
  constructor(size) {
    [this.columns, this.rows] = size.map((side) => Math.ceil(side / SceneCrowding.CELL));
    this.cells = new Uint8Array(this.columns * this.rows);
  }

  /**
   * Gives -1 beyond the picture.
   * @param {number} column
   * @param {number} row
   */
  cell(column, row) {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows ? row * this.columns + column : -1;
  }

  /** @param {Pair[]} run */
  addRun(run) {
    const { CELL, LINE_COST, MAX_MARKS } = SceneCrowding;
    for (let index = 1; index < run.length; index++) {
      const [x, y] = run[index - 1];
      const [dx, dy] = [run[index][0] - x, run[index][1] - y];
      const marks = Math.max(1, Math.min(Math.ceil(Math.sqrt(dx * dx + dy * dy) / CELL), MAX_MARKS));
      for (let mark = 0; mark <= marks; mark++) {
        const cell = this.cell(Math.floor((x + (dx * mark) / marks) / CELL), Math.floor((y + (dy * mark) / marks) / CELL));
        if (cell >= 0) this.cells[cell] ||= LINE_COST;
      }
    }
  }

  /**
   * Adds up what a box covers, and takes its cells if asked to.
   * @param {Pair} middle
   * @param {number} width
   * @param {number} height
   * @param {boolean} takes
   */
  cover([x, y], width, height, takes) {
    const { CELL, SOLID_COST } = SceneCrowding;
    let cost = 0;
    for (let row = Math.floor((y - height / 2) / CELL); row * CELL <= y + height / 2; row++) {
      for (let column = Math.floor((x - width / 2) / CELL); column * CELL <= x + width / 2; column++) {
        const cell = this.cell(column, row);
        cost += cell < 0 ? SOLID_COST : this.cells[cell];
        if (takes && cell >= 0) this.cells[cell] = SOLID_COST;
      }
    }
    return cost;
  }

  /**
   * Chooses the middle of a label, and notes its new side in the tag.
   * @param {SceneTag} tag
   * @param {Pair} anchor
   */
  place(tag, [x, y]) {
    const { HEIGHT, DETOURS, DIRECTIONS, LOYALTY } = SceneCrowding;
    /** @type {(along: number, extent: number, detour: number) => number} */
    const reach = (along, extent, detour) => along * (tag.gap + detour) + (Math.max(-1, Math.min(along * 1.5, 1)) * extent) / 2;
    /** @type {(direction: Pair, detour: number) => Pair} */
    const middle = ([dx, dy], detour) => [x + reach(dx, tag.width, detour) + tag.offset[0], y + reach(dy, HEIGHT, detour) + tag.offset[1]];
    const [lastX, lastY] = tag.direction;
    let best = middle(tag.direction, 0);
    let least = tag.is_pinned ? 0 : this.cover(best, tag.width + 2, HEIGHT + 2, false);
    for (const [detour, price] of DETOURS) {
      for (const direction of DIRECTIONS) {
        const turn = price + LOYALTY * (1 - direction[0] * lastX - direction[1] * lastY);
        if (turn >= least || tag.is_pinned) continue;
        const at = middle(direction, detour);
        const cost = turn + this.cover(at, tag.width + 2, HEIGHT + 2, false);
        if (cost < least) [least, best, tag.direction] = [cost, at, direction];
      }
    }
    this.cover(best, tag.width, HEIGHT, true);
    return best;
  }
}
