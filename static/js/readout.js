// Reads off the value that is nearest to the pointer, or the one that the keyboard has reached.
Widgets.each("readout", (root, /** @type {[number, number, string][]} */ readings) => {
  if (!readings.length) return;
  const picture = Widgets.one(root, ".panel > svg");
  const ring = Widgets.svg("circle", { class: "readout-ring", r: 6 });
  const tip = Widgets.html("p", { class: "readout", role: "status" });
  let shown = -1;

  /** @param {number} index The reading to show, or -1 for none. */
  function show(index) {
    shown = index;
    const [x, y, words] = readings[index] ?? [0, 0, ""];
    tip.textContent = words;
    ring.remove();
    if (index < 0) return;
    picture.append(Widgets.set(ring, { cx: x, cy: y }));
    const [spot, frame] = [ring, root].map((element) => element.getBoundingClientRect());
    const left = spot.left + spot.width / 2 - frame.left - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
    tip.style.top = `${spot.top - frame.top - tip.offsetHeight - 6}px`;
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { x, y } = Widgets.point(picture, event);
    // Horizontal distance weighs more, so that a bar is read from anywhere along its height.
    const distances = readings.map((reading) => Math.hypot(4 * (reading[0] - x), reading[1] - y));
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
