// What the widgets share: finding their figures, and making controls that work by pointer and by keyboard.
/* exported Widgets */

/** @typedef {Record<string, string | number | boolean>} Attributes */
/**
 * @typedef {object} Grid A picture cut into square cells, with rows counted from the top.
 * @property {number} side
 * @property {number} cell
 * @property {number} left
 * @property {string} label
 * @property {() => [number, number]} start Where the keyboard's cursor appears.
 * @property {(column: number, row: number) => string} name
 * @property {(column: number, row: number) => void} choose
 */

const Widgets = {
  /** The page's elements before any is moved or redrawn. A place in this list names one across visits. */
  built: [...document.querySelectorAll("main *")],

  /** The figure around what the address points at, noted before any widget redraws it. */
  linkedFigure: document.getElementById(location.hash.slice(1))?.closest("figure"),

  /** Whether the reader came by a link. After Back or a reload, the browser restores their place. */
  isFirstVisit: /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.type === "navigate",

  /**
   * @param {string} name
   * @param {(root: HTMLElement, data: any) => void} enhance
   */
  each(name, enhance) {
    for (const root of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-widget="${name}"]`))) {
      if (root.matches(".drawing")) Widgets.keepForPrint(root);
      root.classList.add("live");
      enhance(root, JSON.parse(root.querySelector(":scope > script")?.textContent ?? "null"));
    }
  },

  /**
   * Keeps a widget's state in the history, so that Back finds the page as it was left even if it loads it anew.
   * @template State
   * @param {HTMLElement} root
   * @param {() => State} describe
   * @returns {State | undefined} What was kept when the reader left.
   */
  remember(root, describe) {
    const key = `widget-${Widgets.built.indexOf(root)}`;
    const keep = () => {
      const state = describe();
      // Browsers limit how often the history may be written.
      if (JSON.stringify(state) !== JSON.stringify(history.state?.[key])) history.replaceState({ ...history.state, [key]: state }, "");
    };
    for (const type of ["click", "input", "popstate"]) addEventListener(type, keep);
    return history.state?.[key];
  },

  /**
   * Makes printing use the drawing as the build made it, whatever the state of play.
   * @param {HTMLElement} root
   */
  keepForPrint(root) {
    const still = /** @type {HTMLElement} */ (root.cloneNode(true));
    const [toPaper, toScreen] = [() => root.replaceWith(still), () => still.replaceWith(root)];
    addEventListener("beforeprint", toPaper);
    addEventListener("afterprint", toScreen);
    matchMedia("print").addEventListener("change", ({ matches }) => (matches ? toPaper() : toScreen()));
  },

  /**
   * Returns a function that replaces a figure's caption while the author's does not apply.
   * An empty text restores the author's.
   * @param {HTMLElement} root
   * @returns {(words: string) => void}
   */
  caption(root) {
    const label = root.closest("figure")?.querySelector("figcaption > .label");
    const written = [...(label?.parentNode?.childNodes ?? [])].filter((node) => node !== label && !(node instanceof Element && node.matches(".files")));
    const [own, current] = [Widgets.html("span", {}, ...written), Widgets.html("span", { class: "interactive" })];
    label?.after(own, current);
    return (words) => {
      own.classList.toggle("outdated", words !== "");
      current.textContent = words && ` ${words} `;
    };
  },

  /**
   * A figure's files show it as the build drew it, so they are offered only while it looks like that.
   * @param {HTMLElement} root
   * @param {boolean} isAsBuilt
   */
  offerFiles(root, isAsBuilt) {
    root.classList.toggle("changed", !isAsBuilt);
  },

  /**
   * @param {ParentNode} within
   * @param {string} selector
   * @returns {HTMLElement & SVGSVGElement} Whichever of the two the selector names.
   */
  one(within, selector) {
    const found = within.querySelector(selector);
    if (!found) throw new Error(`the figure has no ${selector}`);
    return /** @type {HTMLElement & SVGSVGElement} */ (found);
  },

  /**
   * @template {Element} E
   * @param {E} element
   * @param {Attributes} attributes
   * @param {(Node | string)[]} children
   */
  set(element, attributes, ...children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
  },

  /**
   * @template {keyof HTMLElementTagNameMap} T
   * @param {T} tag
   * @param {Attributes} attributes
   * @param {(Node | string)[]} children
   */
  html(tag, attributes, ...children) {
    return Widgets.set(document.createElement(tag), attributes, ...children);
  },

  /**
   * @param {string} tag
   * @param {Attributes} attributes
   * @param {(Node | string)[]} children
   */
  svg(tag, attributes, ...children) {
    return Widgets.set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
  },

  /**
   * A label centred on a point.
   * @param {number} x
   * @param {number} y
   * @param {string | number} words
   * @param {Attributes} attributes
   */
  text(x, y, words, attributes) {
    return Widgets.svg("text", { x, y, dy: ".33em", "text-anchor": "middle", ...attributes }, String(words));
  },

  /**
   * @param {Element} original
   * @param {Attributes} attributes
   */
  copy(original, attributes) {
    return Widgets.set(/** @type {SVGElement} */ (original.cloneNode(true)), attributes);
  },

  /**
   * An `aria-disabled` button does nothing but, unlike a disabled one, keeps the focus.
   * @param {string} label
   * @param {() => void} act
   * @param {Attributes} [attributes]
   */
  button(label, act, attributes = {}) {
    const button = Widgets.html("button", { type: "button", ...attributes }, label);
    button.addEventListener("click", () => button.ariaDisabled === "true" || act());
    return button;
  },

  /**
   * @param {string} label
   * @param {boolean} isOn
   * @param {(isOn: boolean) => void} act
   */
  toggle(label, isOn, act) {
    const button = Widgets.button(label, () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      act(button.ariaPressed === "true");
    });
    return Widgets.set(button, { "aria-pressed": isOn });
  },

  /**
   * @param {string} name
   * @param {(string | number)[]} options
   * @param {(index: number) => void} act
   */
  select(name, options, act) {
    // A browser that restored its choice after Back would set it against the widget's state.
    const menu = Widgets.html("select", { "aria-label": name, autocomplete: "off" }, ...options.map((option) => new Option(String(option))));
    menu.addEventListener("change", () => act(menu.selectedIndex));
    return { menu, label: Widgets.html("label", {}, name, menu) };
  },

  /** @param {Node[]} controls */
  controls(...controls) {
    return Widgets.html("div", { class: "controls" }, ...controls);
  },

  /**
   * Controls that are out of sight until the keyboard reaches them. Then they stay, or a click that took the
   * focus from them would move its own target.
   * @param {Node[]} controls
   */
  keys(...controls) {
    const keys = Widgets.html("div", { class: "controls keys" }, ...controls);
    keys.addEventListener("focusin", () => keys.classList.add("reached"));
    return keys;
  },

  /**
   * Acts on what was typed in a field. If a press took the focus from it, this waits for the click, which would
   * be lost if the controls moved under the pointer.
   * @param {HTMLInputElement} field
   * @param {() => void} act
   */
  onEntry(field, act) {
    let [isPressed, isWaiting] = [false, false];
    function release() {
      if (isWaiting) act();
      [isPressed, isWaiting] = [false, false];
    }
    // A menu opens on the press itself.
    addEventListener("mousedown", ({ target }) => (isPressed = !(target instanceof HTMLSelectElement)), true);
    addEventListener("click", release, true);
    addEventListener("mouseup", () => setTimeout(release), true);
    field.addEventListener("change", () => (isPressed ? (isWaiting = true) : act()));
  },

  /**
   * Makes a change to the layout, and scrolls so that a control stays under the reader's hand.
   * @param {Element} control
   * @param {() => void} change
   */
  keepStill(control, change) {
    const before = control.getBoundingClientRect().top;
    change();
    scrollBy(0, control.getBoundingClientRect().top - before);
  },

  /**
   * A line that screen readers announce when it changes.
   * @param {"status" | "spoken"} look A "status" line is visible too; a "spoken" one is only heard.
   * @param {string} [words]
   */
  status(look, words = "") {
    return Widgets.html("p", { class: look, role: "status" }, words);
  },

  /**
   * Keys and clicks with a modifier belong to the browser, as Alt+← does.
   * @param {KeyboardEvent | MouseEvent} event
   */
  isShortcut(event) {
    return event.altKey || event.ctrlKey || event.metaKey;
  },

  /** @param {string[]} items */
  list(items) {
    return new Intl.ListFormat("es").format(items);
  },

  /**
   * @param {number} count
   * @param {string} noun
   */
  counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
  },

  /** @param {number[]} parts */
  vector(parts) {
    return `(${parts.join(", ").replaceAll("-", "−")})`;
  },

  /** @param {number} milliseconds */
  duration(milliseconds) {
    return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
  },

  /**
   * Where a pointer is, in the picture's own units.
   * @param {SVGSVGElement} picture
   * @param {{clientX: number, clientY: number}} event
   */
  point(picture, event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  },

  /**
   * @param {SVGSVGElement} picture
   * @param {Grid} grid
   */
  playable(picture, { side, cell, left, label, start, name, choose }) {
    const cursor = Widgets.svg("rect", { class: "cursor", width: cell - 2, height: cell - 2 });
    const spoken = Widgets.status("spoken");
    let [column, row] = start();
    /** @param {number[]} place */
    const moveTo = (place) => {
      [column, row] = place.map((index) => Math.max(0, Math.min(side - 1, index)));
      Widgets.set(cursor, { x: left + column * cell + 1, y: row * cell + 1 });
    };
    /** @type {Record<string, number[]>} */
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    Widgets.set(picture, { tabindex: 0, role: "application", "aria-label": `${label} Muévete con las flechas y elige con Intro.` }, cursor);
    picture.classList.add("playable");
    picture.after(spoken);
    picture.addEventListener("focus", () => moveTo(start()));
    picture.addEventListener("click", (event) => {
      const { x, y } = Widgets.point(picture, event);
      moveTo([Math.floor((x - left) / cell), Math.floor(y / cell)]);
      choose(column, row);
    });
    picture.addEventListener("keydown", (event) => {
      if (Widgets.isShortcut(event)) return;
      const step = arrows[event.key];
      if (step) {
        moveTo([column + step[0], row + step[1]]);
        spoken.textContent = name(column, row);
      } else if (event.key === "Enter" || event.key === " ") {
        choose(column, row);
      } else {
        return;
      }
      event.preventDefault();
    });
  },
};
