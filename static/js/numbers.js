// A view, off until asked for, that marks each number by kind and tells where it comes from.

/**
 * @typedef {object} Origins
 * @property {Record<string, [string, number]>} facts Each fact's meaning, and its index in `methods`.
 * @property {[string, string | null, string | null][]} methods The method or the source, its second proof,
 *   and its address.
 * @property {string} rows What the id of a row on the page of numbers starts with.
 */

Widgets.each("numbers", (root, /** @type {Origins} */ data) => {
  const MARKED = "[data-fact], [data-flag], [data-given], [data-checked], [data-chosen], [data-unproved], [data-claim], [data-notation], [data-verdict]";
  const KINDS = { computed: "calculado", checked: "comprobado", given: "de una fuente", chosen: "elegido", unproved: "sin comprobar", notation: "notación", claim: "afirmación" };
  /** @type {Record<string, [string, string]>} */
  const VERDICTS = {
    proved: ["demostrado", "Demostrado: se cumple con aritmética exacta."],
    tested: ["contrastado", "Contrastado: se cumple con muchas cifras, con la precisión que indica o en una muestra de valores reales de sus letras. No es una demostración."],
    partly: ["comprobado en parte", "Comprobado en parte: algún paso se cumple y otro quedó sin evaluar."],
    unchecked: ["sin evaluar", "Sin comprobar."],
  };
  const INVITATION = "Elige un número para ver de dónde sale, o una fórmula para ver hasta dónde se comprobó.";
  const REDRAWN = "Esto lo calcula la figura en tu navegador, mientras la usas: no se comprobó al construir el sitio.";
  const article = /** @type {Element} */ (root.closest("article"));
  const numbersPage = root.querySelector(":scope > a")?.getAttribute("href");
  const status = Widgets.html("p", { role: "status" }, INVITATION);
  const more = Widgets.html("div", { class: "more" });
  /** @type {HTMLElement | undefined} */
  let inspected;

  /** @param {HTMLElement} element */
  function verdict(element) {
    const { verdict = "proved", why = "" } = /** @type {HTMLElement | null} */ (element.closest("math[data-verdict]"))?.dataset ?? element.dataset;
    return `${VERDICTS[verdict][1]} ${why}`;
  }

  /**
   * Says where a number comes from, with the details that are folded under that answer.
   * @param {HTMLElement} element
   * @returns {{answer: (Node | string)[], detail?: string, code?: string}}
   */
  function origin(element) {
    const { flag, fact = flag, given, checked, chosen, unproved, claim, why, round } = element.dataset;
    const [meaning, method] = data.facts[fact ?? given ?? ""] ?? [];
    const [how, secondProof, address] = data.methods[method] ?? [];
    if (fact) {
      const kind = `Calculado${secondProof ? " dos veces" : ""}${round ? ", y redondeado" : ""}`;
      const later = element.closest('[data-widget="scene"]') ? " Cuando la mueves, lo vuelve a calcular tu navegador." : "";
      return { answer: [`${kind}. ${meaning}.${later}`], detail: `${how} Segunda prueba: ${secondProof ?? "no tiene."}`, code: fact };
    }
    if (given) return { answer: ["Tomado de una fuente: ", address ? Widgets.html("a", { href: address }, how) : how, "."] };
    if (claim && element.dataset.verdict) return { answer: [`Afirmación de la figura. ${why}`], code: claim };
    if (claim) return { answer: [`Afirmación cuya condición se cumple: ${why}.`], code: claim };
    if (element.closest("[data-wrong]")) return { answer: ["Falso, y citado como tal: se evaluó y no se cumple."] };
    if (element.localName === "math") return { answer: [verdict(element)] };
    if (checked !== undefined && why) return { answer: [why] };
    if (checked !== undefined) return { answer: [`Comprobado por el enunciado en que está. ${verdict(element)}`] };
    if (chosen !== undefined && why) return { answer: [why] };
    if (chosen !== undefined) return { answer: ["Elegido por quien escribe, como ejemplo o parámetro: no es un resultado."] };
    if (unproved !== undefined) return { answer: ["Sin comprobar: está escrito a mano y nada lo respalda."] };
    return { answer: ["Notación: una etiqueta, no una cantidad."] };
  }

  /**
   * Makes the link to a number's row on the page of numbers. An offline copy has no such page.
   * @param {HTMLElement} element
   */
  function rowLink(element) {
    const row = element.dataset.row ?? element.id;
    if (!row.startsWith("n-") || !numbersPage) return [];
    return [Widgets.html("a", { href: `${numbersPage}#${data.rows}${row}` }, "Ver su fila")];
  }

  /** @param {string} words */
  function forget(words) {
    inspected?.classList.remove("inspected");
    inspected = undefined;
    status.replaceChildren(words);
    more.replaceChildren();
  }

  /** @param {HTMLElement} element */
  function inspect(element) {
    forget("");
    inspected = element;
    element.classList.add("inspected");
    const { answer, detail = "", code } = origin(element);
    const isLong = element.localName === "math" || element.dataset.claim;
    status.append(...(isLong ? [] : [Widgets.html("b", {}, element.textContent ?? ""), " · "]), ...answer);
    more.append(...rowLink(element));
    if (code) more.append(Widgets.html("details", {}, Widgets.html("summary", {}, detail ? "Cómo se obtuvo" : "La condición"), `${detail} `, Widgets.html("code", {}, code)));
    keepInSight();
  }

  function keepInSight() {
    const { top = Infinity, bottom = 0 } = inspected?.getBoundingClientRect() ?? {};
    const covered = bottom + 16 - inspector.getBoundingClientRect().top;
    if (top < innerHeight && covered > 0) scrollBy(0, covered);
  }

  function marked() {
    const all = /** @type {HTMLElement[]} */ ([...article.querySelectorAll(MARKED)]);
    return all.filter((element) => element.dataset.notation === undefined && element.getClientRects().length && getComputedStyle(element).visibility === "visible");
  }

  /**
   * Inspects the next or previous number, counting from the inspected one if it is on screen, and otherwise
   * from the top of the screen.
   * @param {number} direction
   */
  function step(direction) {
    const all = marked();
    const top = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
    const here = inspected && top(inspected) >= 0 && top(inspected) < innerHeight ? all.indexOf(inspected) : -1;
    const firstSeen = all.findIndex((element) => top(element) >= 0);
    const next = all.at((here >= 0 ? here + direction : firstSeen + Math.min(direction, 0)) % all.length);
    if (!next) return;
    next.scrollIntoView({ block: "center" });
    inspect(next);
  }

  /** @param {boolean} isOn */
  function show(isOn) {
    document.documentElement.classList.toggle("origins", isOn);
    toggle.ariaPressed = String(isOn);
    inspector.hidden = !isOn;
    forget(INVITATION);
  }

  const toggle = Widgets.toggle("Ver de dónde sale cada número", false, show);
  const floating = Widgets.button("#?", () => toggle.click(), { class: "origins-switch", hidden: "", title: "De dónde sale cada número", "aria-label": "De dónde sale cada número" });
  new IntersectionObserver((entries) => (floating.hidden = entries[entries.length - 1].isIntersecting)).observe(toggle);
  const close = () => {
    toggle.click();
    (floating.hidden ? toggle : floating).focus({ preventScroll: true });
  };

  const isShown = (/** @type {string} */ kind) => !["chosen", "unproved"].includes(kind) || article.querySelector(`[data-${kind}]`);
  const kinds = Object.entries(KINDS).filter(([kind]) => isShown(kind)).map(([kind, name]) => Widgets.html("span", { class: `kind-${kind}` }, name));
  for (const [key, [name]] of Object.entries(VERDICTS)) {
    if (article.querySelector(`math[data-verdict="${key}"]`)) kinds.push(Widgets.html("span", { class: `verdict-${key}` }, name));
  }
  const inspector = Widgets.html(
    "section",
    { class: "inspector", "aria-label": "Origen de los números", hidden: "" },
    Widgets.html("div", { class: "kinds" }, ...kinds),
    Widgets.html("div", { class: "answer" }, status, more),
    Widgets.controls(
      Widgets.button("Anterior", () => step(-1), { "aria-label": "Número anterior" }),
      Widgets.button("Siguiente", () => step(1), { "aria-label": "Número siguiente" }),
      Widgets.button("Cerrar", close),
    ),
  );
  root.append(toggle, floating, inspector);
  new ResizeObserver(keepInSight).observe(inspector);

  article.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (inspector.hidden || event.composedPath().includes(root)) return;
    const element = target.isConnected && target.closest(MARKED);
    if (element) inspect(/** @type {HTMLElement} */ (element));
    else forget(event.composedPath().some((node) => node instanceof HTMLElement && node.matches(".drawing[data-widget]")) ? REDRAWN : INVITATION);
  });

  const left = Widgets.remember(root, () => ({ isOn: !inspector.hidden, inspected: inspected ? Widgets.built.indexOf(inspected) : -1 }));
  if (left?.isOn) {
    show(true);
    if (Widgets.built[left.inspected]?.matches(MARKED)) inspect(/** @type {HTMLElement} */ (Widgets.built[left.inspected]));
  }

  // Scrolls to the number that a link leads to, or to its figure if a widget has redrawn the number.
  function arrive() {
    if (!location.hash.startsWith("#n-")) return;
    const number = document.getElementById(location.hash.slice(1));
    const seen = number?.getClientRects().length ? number : (number?.closest("figure") ?? Widgets.linkedFigure);
    if (seen !== number) seen?.classList.add("arrived");
    seen?.scrollIntoView({ block: "center", inline: "center" });
  }
  addEventListener("hashchange", arrive);
  if (Widgets.isFirstVisit) addEventListener("load", arrive);
});
