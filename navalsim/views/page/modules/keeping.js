// What outlasts the page: the reader's view across a reload, and a copy of the page to send.

const viewKey = () => `navalsim ${location.pathname}`;

/**
 * Store `view()` as the page goes, and give back what was stored if the page has just been reloaded.
 * @template View
 * @param {() => View} view
 * @returns {View | null}
 */
export function keptAcrossReloads(view) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(viewKey(), JSON.stringify(view())));
    return visit?.type === "reload" ? JSON.parse(storage.getItem(viewKey()) ?? "null") : null;
  } catch {
    return null; // a mail or chat program's preview may have no storage
  }
}

/** Whether the page's address would open it for someone else. */
export function hasPublicAddress() {
  return /^https?:$/.test(location.protocol) && !/^(127\.[\d.]+|\[::1\]|(.*\.)?localhost)$/.test(location.hostname);
}

/**
 * Download a page, marked to open at a round.
 * @param {HTMLElement} root the page's `html` element, as it was before anything was drawn
 * @param {string} name
 * @param {number} round
 */
export function saveCopy(root, name, round) {
  root.dataset.round = String(round);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["<!doctype html>\n", root.outerHTML], { type: "text/html" }));
  link.download = `${name}, round ${round}.html`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
