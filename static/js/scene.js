// Lets a reader move a scene's points and sliders, and redraws it with the program that the build left in it.

/** @typedef {{slots: number[], form: "number" | "point" | "condition" | "slider", unit: string, decimals: number}} SceneReading */
/**
 * @typedef {object} SceneMover
 * @property {string} name
 * @property {number[]} inputs The slots that moving it sets.
 * @property {Pair} [point]
 * @property {{pointer: Pair, steps: number[], results: number[]}} [grip] For a point on a path, how a pointer sets its inputs.
 * @property {{from: number, step: number, steps: number}} [slider]
 */
/** @typedef {{mover: SceneMover, dot: SVGElement}} SceneHandle */
/**
 * @typedef {object} SceneData
 * @property {SceneNode[]} program
 * @property {number[]} steps
 * @property {{left: number, top: number, scale: Pair, size: Pair}} view
 * @property {Pair} snap What a dragged point's coordinates are multiples of.
 * @property {Pair} stride How far an arrow key moves a point.
 * @property {SceneMover[]} movers
 * @property {ScenePart[][]} strokes
 * @property {Pair[]} dots
 * @property {SceneTag[]} tags
 * @property {(SceneReading | null)[]} inscriptions For each label, the value that it shows, if any.
 * @property {SceneReading[]} readouts
 * @property {{lines: Pair[][], boxes: number[][]}} fixed The axes and their numbers.
 * @property {string} decimal
 * @property {string | null} group
 */

Widgets.each("scene", (root, /** @type {SceneData} */ data) => {
  /** In the picture's units, which are a little under a pixel on a phone. */
  const TARGET_RADIUS = 26;
  const EDGE = 6;
  /** @type {Record<string, Pair>} */
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const { view } = data;
  const program = new SceneProgram(data.program);
  const { values } = program;
  const picture = Widgets.one(root, ".panel > svg");
  const [paths, dots, labels, readouts] = [".strokes > path", ".dot", "[data-tag]", ".readouts dd"].map((selector) => [...root.querySelectorAll(selector)]);
  const spoken = Widgets.status("spoken");
  const reset = Widgets.button("Volver al principio", restart, { "aria-disabled": true });
  const first = {
    values: values.slice(),
    directions: data.tags.map((tag) => tag.direction),
    places: labels.map((label) => ["x", "y"].map((name) => Number(label.getAttribute(name)))),
  };
  /** What the build drew, whose numbers still know their origins. */
  const built = [...paths, ...dots, ...labels, ...readouts].map((element) => ({
    element,
    attributes: ["d", "transform", "display"].map((name) => /** @type {const} */ ([name, element.getAttribute(name)])),
    content: element.matches("text, dd") ? [...element.childNodes] : undefined,
  }));

  /**
   * Writes a number as the site does, and says whether that is all of it.
   * @param {number} value
   * @param {number} decimals
   */
  function numeral(value, decimals) {
    const shown = Number(value.toFixed(decimals));
    const isExact = SceneProgram.areEqual(value, shown) && Math.abs(value - shown) < 10 ** (-decimals - 4);
    const [whole, digits = ""] = Math.abs(shown).toFixed(decimals).split(".");
    const fraction = isExact ? digits.replace(/0+$/, "") : digits;
    const grouped = whole.length > 4 ? whole.replace(/\B(?=(\d{3})+$)/g, data.group ?? "") : whole;
    return { text: (shown < 0 ? "−" : "") + grouped + (fraction ? data.decimal + fraction : ""), isExact };
  }

  /** @param {SceneReading} reading */
  function read({ slots, form, unit, decimals }) {
    if (slots.some((slot) => Number.isNaN(values[slot]))) return { sign: "", words: "no existe" };
    if (form === "condition") return { sign: "", words: values[slots[0]] ? "sí" : "no" };
    const numerals = slots.map((slot) => numeral(values[slot], decimals));
    const texts = numerals.map(({ text }) => text);
    const words = form === "point" ? `(${texts.join(texts.join("").includes(",") ? "; " : ", ")})` : texts[0] + unit;
    if (form === "slider") return { sign: "", words };
    return { sign: numerals.every(({ isExact }) => isExact) ? "= " : "≈ ", words };
  }

  /**
   * Sets or removes an attribute. Setting it to what it is would still make the browser restyle the element.
   * @param {Element} element
   * @param {string} name
   * @param {string | null} value
   */
  function update(element, name, value) {
    if (element.getAttribute(name) === value) return;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }

  /**
   * Shows an element if its place is in sight, and gives that place.
   * @param {Element} element
   * @param {Pair} slots
   * @returns {Pair | undefined}
   */
  function reveal(element, slots) {
    const isInSight = slots.every((slot, axis) => values[slot] >= -1 && values[slot] <= view.size[axis] + 1);
    update(element, "display", isInSight ? null : "none");
    return isInSight ? [values[slots[0]], values[slots[1]]] : undefined;
  }

  /**
   * @param {Element} element
   * @param {number[]} offset
   */
  function translate(element, offset) {
    update(element, "transform", `translate(${SceneOutline.rounded(offset[0])} ${SceneOutline.rounded(offset[1])})`);
  }

  function work() {
    program.work = 0;
    program.run(data.steps);
  }

  function redraw() {
    const crowding = new SceneCrowding(view.size);
    for (const line of data.fixed.lines) crowding.addRun(line);
    for (const bounds of data.fixed.boxes) crowding.addBox(bounds);
    data.strokes.forEach((parts, index) => {
      const { path, runs } = new SceneOutline(parts, program, view.size);
      for (const run of runs) crowding.addRun(run);
      update(paths[index], "d", path || "M0 0");
    });
    data.dots.forEach((slots, index) => {
      const at = reveal(dots[index], slots);
      if (!at) return;
      crowding.addBox([at[0] - 2.5, at[1] - 2.5, at[0] + 2.5, at[1] + 2.5]);
      translate(dots[index], at);
    });
    data.tags.forEach((tag, index) => {
      const [anchor, reading] = [reveal(labels[index], tag.anchor), data.inscriptions[index]];
      if (!anchor) return;
      // A text that is only shifted need not be laid out again.
      translate(labels[index], crowding.place(tag, anchor).map((value, axis) => value - first.places[index][axis]));
      if (reading) labels[index].textContent = read(reading).words;
    });
    data.readouts.forEach((reading, index) => {
      const { sign, words } = read(reading);
      readouts[index].textContent = sign + words;
    });
    ranges.forEach(tellRange);
    reset.ariaDisabled = "false";
    Widgets.offerFiles(root, false);
  }

  function restart() {
    values.set(first.values);
    work();
    data.tags.forEach((tag, index) => (tag.direction = first.directions[index]));
    for (const { element, attributes, content } of built) {
      for (const [name, value] of attributes) update(element, name, value);
      if (content) element.replaceChildren(...content);
    }
    for (const range of ranges) range.value = range.defaultValue;
    ranges.forEach(tellRange);
    reset.ariaDisabled = "true";
    Widgets.offerFiles(root, true);
    spoken.textContent = "La figura está como al principio.";
  }

  /**
   * @param {HTMLInputElement} range
   * @param {number} index
   */
  function tellRange(range, index) {
    range.setAttribute("aria-valuetext", readouts[index].textContent ?? "");
  }

  /**
   * The sliders' readouts come first, in their order.
   * @param {SceneMover} mover
   * @param {number} index
   */
  function addRange({ name, inputs: [input], slider }, index) {
    const { from = 0, step = 1, steps = 1 } = slider ?? {};
    // The last step must not be lost to rounding.
    const max = Number((from + step * steps).toPrecision(14)) + (String(step).length > 12 ? step / 1000 : 0);
    const range = Widgets.html("input", { type: "range", min: from, max, step, value: values[input], autocomplete: "off" });
    range.ariaLabel = readouts[index].previousElementSibling?.textContent || name;
    range.addEventListener("input", () => {
      values[input] = SceneProgram.withoutDust(from + step * Math.round((range.valueAsNumber - from) / step), from);
      work();
      redraw();
    });
    readouts[index].previousElementSibling?.append(range);
    return range;
  }

  /**
   * Takes a point as near to some coordinates as the picture and its path let it, and gives a way to undo that.
   * @param {SceneMover} mover
   * @param {number[]} wanted
   */
  function move({ inputs, grip }, wanted) {
    const corner = [view.left, view.top - view.size[1] / view.scale[1]];
    const target = wanted.map((value, axis) => {
      const inside = Math.max(corner[axis] + EDGE / view.scale[axis], Math.min(value, corner[axis] + (view.size[axis] - EDGE) / view.scale[axis]));
      return Number((Math.round(inside / data.snap[axis]) * data.snap[axis]).toPrecision(12));
    });
    let results = target;
    if (grip) {
      grip.pointer.forEach((slot, axis) => (values[slot] = target[axis]));
      program.work = 0;
      program.run(grip.steps);
      results = grip.results.map((slot) => values[slot]);
    }
    const before = inputs.map((slot) => values[slot]);
    inputs.forEach((slot, index) => (values[slot] = results[index]));
    return () => inputs.forEach((slot, index) => (values[slot] = before[index]));
  }

  /** @param {SceneMover} mover */
  function placeOf({ point = [0, 0] }) {
    return point.map((slot) => values[slot]);
  }

  /**
   * A point does not follow its path out of sight, where it could not be fetched back.
   * @param {SceneHandle} handle
   * @param {number[]} wanted
   */
  function drag({ mover, dot }, wanted) {
    const undo = move(mover, wanted);
    work();
    if (!reveal(dot, data.dots[dots.indexOf(dot)])) {
      undo();
      work();
    }
    redraw();
  }

  /** @param {PointerEvent} event */
  function pointed(event) {
    const { x, y } = Widgets.point(picture, event);
    return [view.left + x / view.scale[0], view.top - y / view.scale[1]];
  }

  /** @param {SceneMover} mover */
  function addHandle(mover) {
    const dot = /** @type {SVGElement} */ (dots.find((dot) => dot.getAttribute("data-point") === mover.name));
    const handle = { mover, dot };
    Widgets.set(dot, { tabindex: 0, role: "application", "aria-label": `Punto ${mover.name}. Muévelo con las flechas.` }, Widgets.svg("circle", { class: "target", r: TARGET_RADIUS }));
    dot.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || Widgets.isShortcut(event)) return;
      event.preventDefault();
      dot.classList.remove("pointed");
      drag(handle, placeOf(mover).map((value, axis) => value + arrow[axis] * data.stride[axis] * (event.shiftKey ? 5 : 1)));
      const place = read({ slots: mover.point ?? [], form: "point", unit: "", decimals: 2 }).words;
      const told = readouts.map((readout) => `${readout.previousElementSibling?.textContent} ${readout.textContent}`).slice(ranges.length);
      spoken.textContent = [`${mover.name} en ${place}`, ...told].join(". ");
    });
    dot.addEventListener("blur", () => dot.classList.remove("pointed"));
    // Not every browser honours `touch-action` inside an SVG.
    dot.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    return handle;
  }

  const ranges = data.movers.filter((mover) => mover.slider).map(addRange);
  const handles = data.movers.filter((mover) => mover.point).map(addHandle);
  /** @type {Map<number, {handle: SceneHandle, offset: number[]}>} What each pointer holds. */
  const held = new Map();

  picture.addEventListener("pointerdown", (event) => {
    const touched = /** @type {Element} */ (event.target).closest("[data-point]");
    if (event.button !== 0 || !touched) return;
    // Targets overlap where points are close, so the nearest point is the one that is meant.
    const at = pointed(event);
    const offsetOf = (/** @type {SceneMover} */ mover) => placeOf(mover).map((value, axis) => value - at[axis]);
    const gap = (/** @type {SceneHandle} */ { mover, dot }) => Math.hypot(...offsetOf(mover).map((along, axis) => along * view.scale[axis])) - Number(dot === touched);
    const [handle] = handles.filter(({ dot }) => !dot.hasAttribute("display")).sort((a, b) => gap(a) - gap(b));
    event.preventDefault();
    picture.setPointerCapture(event.pointerId);
    held.set(event.pointerId, { handle, offset: offsetOf(handle.mover) });
    handle.dot.focus({ preventScroll: true });
    // A browser would take this focus for the keyboard's, and ring the point.
    handle.dot.classList.add("held", "pointed");
  });
  picture.addEventListener("pointermove", (event) => {
    const { handle, offset = [] } = held.get(event.pointerId) ?? {};
    if (handle) drag(handle, pointed(event).map((value, axis) => value + offset[axis]));
  });
  picture.addEventListener("lostpointercapture", (event) => {
    held.get(event.pointerId)?.handle.dot.classList.remove("held");
    held.delete(event.pointerId);
  });

  work();
  ranges.forEach(tellRange);
  if (handles.length) picture.setAttribute("role", "group");
  Widgets.one(root, ".row").after(Widgets.controls(reset), spoken);
});
