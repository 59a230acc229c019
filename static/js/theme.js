// The frame of every page, above all the switch between light and dark.
// It runs in the head, so that a saved choice applies before the first paint.
(() => {
  const page = document.documentElement;
  const isDark = () => (page.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";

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
      const saved = storage.getItem("trebejo-theme");
      if (saved) page.dataset.theme = saved;
    });
    button.setAttribute("aria-label", isDark() ? "Cambiar al tema claro" : "Cambiar al tema oscuro");
  }

  // Adds a way back to the site. Under `file://` a browser opens the offline copy instead of saving it, and
  // that copy has no links to the site.
  function keepWayHome() {
    const FROM_SITE = "#desde-el-sitio";
    const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector(".tools a[download]"));
    if (link) link.hash = FROM_SITE;
    if (location.hash !== FROM_SITE) return;
    const back = Object.assign(document.createElement("button"), { textContent: "Volver al sitio" });
    const entries = history.length;
    back.addEventListener("click", () => history.go(entries - history.length - 1));
    button.before(back);
  }

  button.addEventListener("click", () => {
    const theme = isDark() ? "light" : "dark";
    page.dataset.theme = theme;
    withStorage((storage) => storage.setItem("trebejo-theme", theme));
    show();
  });
  page.classList.add("scripted");
  show();
  // Back may bring a page as it was left, after the theme was changed on another.
  addEventListener("pageshow", show);
  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".masthead")?.append(button);
    if (location.protocol === "file:") keepWayHome();
  });
})();
