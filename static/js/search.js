// Searches the site.
// Its index comes as scripts, since a page on a disk cannot fetch, and only the parts that a query needs.
Widgets.each("search", (root) => {
  const [SHOWN, REACH] = [10, 90];
  const index = (/** @type {{searchIndex?: Record<string, any>}} */ (/** @type {unknown} */ (window)).searchIndex ??= {});
  const field = Widgets.html("input", { type: "search", autocomplete: "off", value: new URLSearchParams(location.search).get("q") ?? "" });
  const [status, list] = [Widgets.status("status"), Widgets.html("ol", { class: "results" })];
  const more = Widgets.button("Más resultados", () => search(list.children.length + SHOWN), { hidden: "" });
  /** @type {Map<string, Promise<any>>} */
  const requests = new Map();

  /** @param {string} name */
  function load(name) {
    const request = requests.get(name) ?? new Promise((resolve, reject) => {
      const script = Widgets.html("script", { src: `buscar/${name}.js` });
      script.addEventListener("load", () => resolve(index[name]));
      script.addEventListener("error", () => requests.delete(name) && reject(new Error(name)));
      document.head.append(script);
    });
    requests.set(name, request);
    return request;
  }

  /**
   * The sections that hold a term, each with a score that is higher where it counts for more and the rarer it
   * is.
   * @param {string} wanted
   * @param {number} shards
   */
  async function placesOf(wanted, shards) {
    const shard = [...wanted.replace(/[.,]/, "")].slice(0, 3).reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % shards, 0);
    /** @type {Map<number, number>} */
    const scores = new Map();
    for (const [term, packed] of Object.entries(/** @type {Record<string, string>} */ (await load(`terminos-${shard}`)))) {
      if (!Terms.finds(wanted, term)) continue;
      const entries = packed.split(" ");
      let place = 0;
      for (const entry of entries) {
        place += parseInt(entry.slice(0, -1), 36);
        scores.set(place, Math.max(scores.get(place) ?? 0, (Number(entry.slice(-1)) * (term === wanted ? 1 : 0.2)) / Math.log(2 + entries.length)));
      }
    }
    return scores;
  }

  /**
   * Ranks the sections of the pages that hold every term.
   * A page gives the sections that hold all the terms or, failing those, the one that holds the most.
   * @param {Map<number, number>[]} found
   * @param {number} sections The most sections that a page may have.
   */
  function ranked(found, sections) {
    const pageOf = (/** @type {number} */ place) => Math.floor(place / sections);
    const pages = found.map((scores) => new Set([...scores.keys()].map(pageOf)));
    const places = [...new Set(found.flatMap((scores) => [...scores.keys()]))].filter((place) => pages.every((held) => held.has(pageOf(place))));
    const results = places.map((place) => ({ place, held: found.filter((scores) => scores.has(place)).length, score: found.reduce((sum, scores) => sum + (scores.get(place) ?? 0), 0) }));
    const seen = new Set();
    results.sort((a, b) => b.held - a.held || b.score - a.score || a.place - b.place);
    return results.filter(({ place, held }) => {
      const isKept = held === found.length || !seen.has(pageOf(place));
      seen.add(pageOf(place));
      return isKept;
    });
  }

  /** @type {(place: number, plan: {pages: number, sections: number}, query: string) => Promise<HTMLElement>} */
  async function describe(place, plan, query) {
    const [page, terms] = [Math.floor(place / plan.sections), Terms.all(query)];
    const [url, title, sections] = (await load(`textos-${Math.floor(page / plan.pages)}`))[page % plan.pages];
    const [id, heading, text] = /** @type {string[]} */ (sections[place % plan.sections]);
    const at = Terms.matches(text, terms)[0]?.index ?? 0;
    const start = at > REACH ? text.indexOf(" ", at - REACH) + 1 : 0;
    const end = Math.max(text.indexOf(" ", at + 2 * REACH), 0) || text.length;
    const href = `${url}?buscar=${encodeURIComponent(query)}${id && `#${encodeURIComponent(id)}`}`;
    const excerpt = Widgets.html("p", {}, start ? "…" : "", ...Terms.marked(text.slice(start, end), terms), end < text.length - 1 ? "…" : "");
    return Widgets.html("li", {}, Widgets.html("a", { href }, ...Terms.marked(heading ? `${title} › ${heading}` : title, terms)), excerpt);
  }

  /** @param {number} most */
  async function search(most) {
    const query = field.value.trim();
    history.replaceState(history.state, "", query ? `?q=${encodeURIComponent(query)}` : location.pathname);
    try {
      const [terms, plan] = [Terms.all(query), query ? await load("plan") : {}];
      const results = ranked(await Promise.all(terms.map((term) => placesOf(term, plan.shards))), plan.sections);
      const items = await Promise.all(results.slice(0, most).map(({ place }) => describe(place, plan, query)));
      // Drop these results if the reader has changed the query meanwhile.
      if (query !== field.value.trim()) return;
      list.replaceChildren(...items);
      more.hidden = results.length <= most;
      status.textContent = query && (["No hay resultados.", "Un resultado."][results.length] ?? `${results.length} resultados.`);
    } catch {
      status.textContent = "No se pudo cargar el índice.";
    }
  }

  let timer = 0;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    // Wait for a pause in typing, or each letter of a word would fetch its own results.
    timer = setTimeout(() => search(SHOWN), 25);
  });
  root.replaceChildren(Widgets.html("label", { class: "filter" }, "Buscar", field), status, list, more);
  const left = Widgets.remember(root, () => ({ shown: list.children.length, top: scrollY }));
  // The results come too late for the browser to restore the reader's place among them.
  if (field.value) search(Math.max(left?.shown ?? 0, SHOWN)).then(() => left && scrollTo(0, left.top));
  else field.focus();
});
