// The table of contents marks the section being read, and starts folded where it has no column of its own.
Widgets.each("contents", (root) => {
  const links = [...root.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const isBeside = matchMedia("(min-width: 75rem)");
  const details = Widgets.one(root, "details");
  const fold = () => details.toggleAttribute("open", isBeside.matches);

  // Reopens the list after Back or a reload, since the scroll position that the browser restores is right
  // only if the list is as long as it was.
  function restore() {
    const key = `trebejo-contents:${location.pathname}`;
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    try {
      if (visit?.type !== "navigate" && sessionStorage.getItem(key) === "true") details.setAttribute("open", "");
      addEventListener("pagehide", () => sessionStorage.setItem(key, String(!isBeside.matches && details.hasAttribute("open"))));
    } catch {
      // Where storage is forbidden, the list starts folded.
    }
  }

  function follow() {
    const current = links[headings.findLastIndex((heading) => heading && heading.getBoundingClientRect().top < innerHeight / 3)];
    if (current?.ariaCurrent) return;
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    if (current && isBeside.matches) root.scrollTop = current.offsetTop - root.clientHeight / 2;
  }

  fold();
  restore();
  follow();
  isBeside.addEventListener("change", fold);
  addEventListener("scroll", follow, { passive: true });
});
