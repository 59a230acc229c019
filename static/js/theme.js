// The frame of every page, above all the switch between light and dark.
// It runs in the head, so that a saved choice applies before the first paint.
(() => {
  const page = document.documentElement;
  const isDark = () => (page.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";

  const KEY = "trebejo-theme";
  // Firefox gives each file on a disk a storage of its own, but lets them share a cookie.
  const isOnDisk = location.protocol === "file:";

  /** @param {(storage: Storage) => void} use */
  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      // Where storage is forbidden, the choice lasts for this page.
    }
  }

  const button = Object.assign(document.createElement("button"), { className: "theme" });

  function show() {
    withStorage((storage) => {
      const saved = document.cookie.match(`${KEY}=(dark|light)`)?.[1] ?? storage.getItem(KEY);
      if (saved) page.dataset.theme = saved;
    });
    button.setAttribute("aria-label", isDark() ? "Cambiar al tema claro" : "Cambiar al tema oscuro");
  }

  // Adds a way back to the site. Under `file://` a browser opens the offline copy instead of saving it, and
  // that copy has no links to the site.
  function keepWayHome() {
    const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".tools a[download]"));
    if (link) link.search = String(new URLSearchParams({ desde: location.pathname }));
    const pathname = new URLSearchParams(location.search).get("desde");
    if (!pathname) return;
    const back = Object.assign(document.createElement("button"), { textContent: "Volver al sitio" });
    back.addEventListener("click", () => location.assign(Object.assign(new URL(location.href), { pathname, search: "", hash: "" })));
    button.before(back);
  }

  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    page.dataset.theme = theme;
    withStorage((storage) => {
      if (isOnDisk) document.cookie = `${KEY}=${theme}; path=/; max-age=31536000; samesite=strict`;
      storage.setItem(KEY, theme);
    });
    show();
  });
  page.classList.add("scripted");
  show();
  // Back may bring a page as it was left, after the theme was changed on another.
  addEventListener("pageshow", show);
  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".masthead")?.append(button);
    if (isOnDisk) keepWayHome();
  });
})();
