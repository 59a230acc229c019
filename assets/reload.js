// Added to each page by `trebejo serve`: reloads after a build, shows its faults, and marks the numbers at fault.
/* exported followBuilds */

/** @typedef {{version: string, faults: string | null}} BuildStatus */

/**
 * @param {BuildStatus} served The state when this page was sent.
 * @param {string} address
 */
function followBuilds(served, address) {
  const banner = document.createElement("pre");
  banner.id = "trebejo-faults";
  banner.lang = "en";
  banner.role = "alert";
  banner.style.cssText = "position:fixed;inset:auto 0 0;z-index:99;max-height:35vh;overflow:auto;white-space:pre-wrap;margin:0;padding:1rem;"
    + "border-top:4px solid #ff9188;border-radius:0;background:#2b1412;color:#fff;font:14px/1.4 monospace";

  const marks = document.createElement("style");
  marks.textContent = "[data-refused] { background: #ffd9d4; color: #8c1205; outline: 2px solid #d92d1a; }"
    + "body:has(#trebejo-faults) { padding-bottom: 35vh; }";
  document.head.append(marks);
  for (const number of document.querySelectorAll("[data-refused]")) number.setAttribute("title", "This number has no origin");

  /** @param {BuildStatus} status */
  function show({ version, faults }) {
    if (version !== served.version) location.reload();
    banner.textContent = faults;
    if (faults) document.body.append(banner);
    else banner.remove();
  }

  // A browser allows six connections to one server, so one window listens for all, and the others ask it.
  const windows = new BroadcastChannel(address);
  /** @type {EventSource | undefined} */
  let events;
  function listen() {
    events?.close();
    events = new EventSource(address);
    events.addEventListener("message", ({ data }) => {
      const status = JSON.parse(data);
      windows.postMessage(status);
      show(status);
    });
  }

  windows.addEventListener("message", ({ data }) => {
    if (data !== "ask") show(data);
    else if (events) listen();
  });
  // The lock passes to another window when this one is left.
  navigator.locks.request(address, () => new Promise(listen));
  windows.postMessage("ask");
  show(served);
}
