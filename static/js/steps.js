// Shows a run of pictures one at a time, with a slider and a button that plays them.
Widgets.each("steps", (root) => {
  /** A short run is played slowly, and a long one takes about this long in all. */
  const [SLOWEST_STEP, FASTEST_STEP, WHOLE_RUN] = [1100, 250, 16_000];
  const steps = [...root.querySelectorAll(":scope > .step")];
  const range = Widgets.html("input", { type: "range", min: 1, max: steps.length, value: 1, "aria-label": "Paso", autocomplete: "off" });
  const count = Widgets.html("span", { class: "count" });
  const spoken = Widgets.status("spoken");
  const play = Widgets.button("Reproducir", () => (timer ? pause() : start()), { class: "play" });
  const previous = Widgets.button("←", () => choose(range.valueAsNumber - 1), { "aria-label": "Paso anterior" });
  const next = Widgets.button("→", () => choose(range.valueAsNumber + 1), { "aria-label": "Paso siguiente" });
  let timer = 0;

  /** @param {number} number The step to show, from 1. */
  function show(number) {
    steps.forEach((step, index) => step.classList.toggle("current", index === number - 1));
    range.valueAsNumber = number;
    count.textContent = `${number} de ${steps.length}`;
    range.setAttribute("aria-valuetext", count.textContent);
    previous.ariaDisabled = String(number === 1);
    next.ariaDisabled = String(number === steps.length);
  }

  /** @param {number} number */
  function choose(number) {
    pause();
    show(number);
    spoken.textContent = `Paso ${count.textContent}.`;
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Reproducir";
  }

  function advance() {
    show((range.valueAsNumber % steps.length) + 1);
    if (range.valueAsNumber === steps.length) pause();
  }

  function start() {
    play.textContent = "Pausa";
    timer = setInterval(advance, Math.max(FASTEST_STEP, Math.min(WHOLE_RUN / steps.length, SLOWEST_STEP)));
    advance();
  }

  range.addEventListener("input", () => choose(range.valueAsNumber));
  show(1);
  if (steps.length > 1) root.append(Widgets.html("div", { class: "player" }, Widgets.controls(range, count), Widgets.controls(previous, play, next), spoken));
});
