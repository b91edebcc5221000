// The line to the server: events in, requests out. The page's own address holds the seat's token.

/** @typedef {import("./messages.js").Status} Status */
/** @typedef {"open" | "lost" | "refused" | "replaced"} Condition */

const SILENCE = 12_000; // milliseconds: two pulses missed
const RETRY = 1_000;
const PATIENCE = 30_000;
const TOO_LATE = 409;

/** @type {{ status: Status | null, condition: Condition }} */
export const table = { status: null, condition: "lost" };

/** @type {{ battle(contents: object): boolean, change(): void }} */
let listener;
/** @type {EventSource | undefined} */
let source;
let timer = 0;
let toastTimer = 0;

/** @param {Condition} condition */
function hangUp(condition) {
  source?.close();
  clearTimeout(timer);
  table.condition = condition;
  listener.change();
}

/** @param {() => void} then @param {number} delay */
function wait(then, delay) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

/** Each connection begins with the whole battle, so nothing that was missed is lost. */
export function reconnect() {
  source?.close();
  const opened = (source = new EventSource("events"));
  const silent = () => (hangUp("lost"), reconnect());
  /** @param {string} kind @param {(value: any) => void} take */
  const on = (kind, take) =>
    opened.addEventListener(kind, (event) => {
      wait(silent, SILENCE);
      take(JSON.parse(event.data));
    });
  on("pulse", () => {});
  on("battle", (contents) => listener.battle(contents) || reconnect());
  on("replaced", () => hangUp("replaced"));
  on("status", (status) => {
    Object.assign(table, { status, condition: "open" });
    listener.change();
  });
  opened.onerror = () => {
    const answered = opened.readyState === EventSource.CLOSED && navigator.onLine;
    hangUp(answered && !table.status ? "refused" : "lost");
    wait(reconnect, RETRY);
  };
  wait(silent, SILENCE);
}

/** @param {typeof listener} given */
export function connect(given) {
  listener = given;
  // A browser has only six connections to a server, so a tab that is out of sight gives its own up.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp("lost") : reconnect()));
  addEventListener("offline", () => (hangUp("lost"), wait(reconnect, RETRY)));
  addEventListener("online", reconnect);
  reconnect();
}

/** @param {string} words */
export function toast(words) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.textContent = words.charAt(0).toUpperCase() + words.slice(1);
  element.hidden = false;
  element.onclick = () => (element.hidden = true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 3_000 + 50 * words.length);
}

/**
 * The answer, or null. It names the turn on the screen, so that it cannot be taken for a later one's.
 * @param {string} what
 * @param {object} details
 * @param {(why: string, status: number) => void} complain
 * @returns {Promise<any>}
 */
async function send(what, details, complain) {
  try {
    const response = await fetch("ask", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ do: what, turn: table.status?.turn, ...details }),
      signal: AbortSignal.timeout(PATIENCE),
    });
    const answer = await response.json().catch(() => ({ error: "the table could not do that" }));
    if (response.ok) return answer;
    complain(`${answer.error}.`, response.status);
  } catch {
    complain("The table cannot be reached, so that may not have been done.", 0);
  }
  return null;
}

/** @type {Promise<any>} */
let lastAction = Promise.resolve();

/**
 * Ask for something to be done. Actions go one at a time, so that "ready" never overtakes an order.
 * @param {string} what
 * @param {object} details
 */
export function act(what, details = {}) {
  const asOfNow = { turn: table.status?.turn, ...details };
  return (lastAction = lastAction.then(() => send(what, asOfNow, toast)));
}

/** Ask for advice. That it comes too late is no news. @param {string} what @param {object} details */
export const consult = (what, details) =>
  send(what, details, (why, status) => status && status !== TOO_LATE && toast(why));
