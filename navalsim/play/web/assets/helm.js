// A player's place: the ship whose orders she is giving, the advice on them, and what she has tapped on the chart.

import { act, consult, table } from "./link.js";
import { placeOf } from "./parts.js";
import { replay } from "./replay.js";

/** @typedef {import("./messages.js").PlayerStatus} PlayerStatus */
/** @typedef {import("./messages.js").Value} Value */

export const TAB = "helm";
const MENU_DELAY = 400; // milliseconds. The menu is slow to work out, so it waits for a pause in her orders

export const helm = {
  name: "",
  /** @type {import("./messages.js").Plan | null} */
  plan: null,
  /** @type {import("./messages.js").Entry[] | null} */
  menu: null,
  /** @type {import("./messages.js").Orders | null} */
  hint: null,
  /** Another ship, by name. @type {string | null} */
  target: null,
  /** The hex last tapped, and the course that she had before. @type {{ hex: import("./replay.js").Hex, heading: string, route: import("./replay.js").Hex[] } | null} */
  mark: null,
  /** The round after which she last gave orders. */
  since: -1,
  draw() {},
};

const asked = { turn: "", orders: "", timer: 0, stop: -1 };

export const status = () => /** @type {PlayerStatus} */ (table.status);
export const ownShip = () => status().ships.find(({ name }) => name === helm.name);
export const takingOrders = () => !status().over && !status().running && !!ownShip()?.commanded;
/** @param {string} word */
export const entryFor = (word) => helm.menu?.find((entry) => entry.word === word);
/** @param {Record<string, Value | null>} orders */
export const order = (orders) => act("order", { ship: helm.name, orders });

/** @param {string} name */
export function turnTo(name) {
  helm.name = name;
  keepUp();
  helm.draw();
}

export async function askForHint() {
  const { turn } = asked;
  const answer = await consult("hint", { ship: helm.name });
  if (answer && turn === asked.turn) helm.hint = answer.orders;
  helm.draw();
}

/** Ask for whatever advice is out of date. Until it comes, that for her earlier orders of this turn is shown. */
export function keepUp() {
  const { ships, turn, round, running } = status();
  helm.name = (ownShip() ?? ships.find((ship) => ship.commanded) ?? ships[0])?.name ?? "";
  if (!running && round - 1 !== asked.stop) {
    helm.since = asked.stop < 0 || asked.stop >= round ? round - 2 : asked.stop;
    asked.stop = round - 1;
  }
  const now = JSON.stringify([turn, helm.name, takingOrders()]);
  if (now !== asked.turn) {
    Object.assign(helm, { plan: null, menu: null, hint: null, target: null, mark: null });
    asked.turn = now;
    keepInView([]);
    if (replay.shown.tab === TAB) showArcs();
  }
  const orders = table.condition === "open" ? now + JSON.stringify(ships.map((ship) => ship.orders)) : "";
  if (orders === asked.orders) return;
  asked.orders = orders;
  clearTimeout(asked.timer);
  if (orders && takingOrders()) fetchAdvice(orders);
}

/** @param {import("./replay.js").Hex[]} track */
function keepInView(track) {
  const nearest = ownShip()?.nearest;
  replay.keepInView(nearest ? [nearest, ...track] : track);
}

export const showArcs = () => replay.pickShip(helm.name ? placeOf(helm.name) : null);

/** @param {string} orders */
async function fetchAdvice(orders) {
  const ship = helm.name;
  const plan = await consult("plan", { ship });
  if (orders !== asked.orders || !plan) return;
  if (!helm.plan) keepInView(plan.track); // only once: the chart must not shift under her finger
  helm.plan = plan;
  helm.draw();
  const fetchMenu = async () => {
    const menu = await consult("menu", { ship });
    if (orders === asked.orders && menu) helm.menu = menu.orders;
    helm.draw();
  };
  asked.timer = setTimeout(fetchMenu, helm.menu ? MENU_DELAY : 0);
}
