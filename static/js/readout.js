// Reads off the value that is nearest to the pointer, or the one that the keyboard has reached.
/** @typedef {[number, number, string]} Reading A place in the picture, and what is read there. */
Widgets.each("readout", (root, /** @type {{marked: Reading[], others: Reading[]}} */ { marked, others }) => {
  /** In the picture's units: the ring's radius, how near a pointer must be to a mark, and a label to its reading. */
  const [RADIUS, MARK_REACH, LABEL_REACH] = [6, 16, 24];
  const readings = [...marked, ...others];
  if (!readings.length) return;
  const picture = Widgets.one(root, ".panel > svg");
  const labels = [...picture.querySelectorAll("text")];
  const ring = Widgets.svg("rect", { class: "readout-ring", rx: RADIUS });
  const tip = Widgets.html("p", { class: "readout", role: "status" });
  let shown = -1;

  /**
   * The nearby labels that a reading is about, each with its distance, nearest first.
   * @param {Reading} reading
   */
  function labelsOf([x, y, words]) {
    const found = labels.filter((label) => words.includes(label.textContent ?? "")).map((label) => {
      const box = label.getBBox();
      return { label, box, gap: Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height)) };
    });
    return found.filter(({ gap }) => gap < LABEL_REACH).sort((a, b) => a.gap - b.gap);
  }

  /** @param {number} index The reading to show, or -1 for none. */
  function show(index) {
    if (index === shown) return;
    shown = index;
    const [x, y, words] = readings[index] ?? [0, 0, ""];
    tip.textContent = words;
    ring.remove();
    if (index < 0) return;
    const own = labelsOf(readings[index]);
    // A ring that would cross its label goes around it instead.
    const { box } = (index < marked.length ? undefined : own.find(({ gap }) => gap < RADIUS)) ?? { box: new DOMRect(x - 2, y - RADIUS, 4, 2 * RADIUS) };
    picture.append(Widgets.set(ring, { x: box.x - 4, y: box.y, width: box.width + 8, height: box.height }));
    const [spot, frame] = [ring, root].map((element) => element.getBoundingClientRect());
    const top = Math.min(spot.top, ...own.map(({ label }) => label.getBoundingClientRect().top));
    const left = spot.left + spot.width / 2 - frame.left - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
    tip.style.top = `${top - frame.top - tip.offsetHeight - 6}px`;
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { x, y } = Widgets.point(picture, event);
    const toMarks = marked.map((mark) => Math.hypot(mark[0] - x, mark[1] - y));
    // Horizontal distance weighs more, so that a bar is read from anywhere along its height.
    const distances = Math.min(...toMarks) < MARK_REACH ? toMarks : readings.map((reading) => Math.hypot(4 * (reading[0] - x), reading[1] - y));
    show(distances.indexOf(Math.min(...distances)));
  }

  Widgets.set(picture, { tabindex: 0, "aria-description": "Recorre los valores con las flechas." });
  root.append(tip);
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
  picture.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && show(-1));
  picture.addEventListener("focus", () => show(Math.max(shown, 0)));
  picture.addEventListener("blur", () => show(-1));
  picture.addEventListener("keydown", (event) => {
    const last = readings.length - 1;
    /** @type {Record<string, number>} */
    const moves = { ArrowRight: Math.min(shown + 1, last), ArrowLeft: Math.max(shown - 1, 0), Home: 0, End: last, Escape: -1 };
    if (!(event.key in moves) || Widgets.isShortcut(event)) return;
    event.preventDefault();
    show(moves[event.key]);
  });
});
